with bands as (
    select
        *,
        band_order - min(band_order) filter (is_linked) over () as category_order
    from {{ ref('linkage_band_counts') }}
    where period = 'all'
    qualify abs(category_order) <= 1
),

mais3_plus as (
    select
        band_order,
        count(*) as admissions
    from {{ ref('admission_details') }}
    where is_in_rates and is_mais3_plus
    group by band_order
),

results as (
    select
        bands.confidence_band as category,
        bands.category_order,
        sensitivity.linked as links,
        unnest(['linked', 'slight', 'mais3_plus']) as measure,
        unnest([
            sensitivity.linked,
            coalesce(round(sensitivity.recorded_slight_share * sensitivity.linked), 0),
            (
                select coalesce(sum(mais3_plus.admissions), 0) from mais3_plus
                where mais3_plus.band_order >= bands.band_order
            )
        ]) as admissions,
        -- The band by which this threshold differs from the main one.
        bands.band_order - (bands.category_order = 1)::integer as changed_band_order
    from bands
    inner join {{ ref('linkage_sensitivity') }} as sensitivity
        on bands.band_order = sensitivity.lowest_band_order
    where sensitivity.dimension = 'all'
),

-- A row less the main row is a count of one band. The main row repeats another table's cell.
cells as (
    select
        results.*,
        results.category_order as threshold,
        if(results.measure = 'linked', null, results.links - results.admissions) as other_count,
        if(threshold = 0, null, abs(results.admissions - main.admissions)) as band_count,
        if(threshold = 0, null, abs(other_count - main.links + main.admissions))
            as other_band_count,
        case results.measure
            when 'linked' then {{ is_shown_in_rates() }}
            when 'slight'
                then exists (
                    select 1 from {{ ref('publication_severity_outcomes') }} as outcomes
                    where outcomes.police_severity = 'slight' and outcomes.linked is not null
                )
            else {{ is_shown('publication_clinical_severity', 'published.category_order = 1') }}
        end
        and (threshold = 0 or {{ is_shown(
            'publication_linkage_bands', 'published.category_order = results.changed_band_order'
        ) }}) as is_source_shown
    from results
    inner join results as main  -- noqa: RF04
        on results.measure = main.measure and main.category_order = 0
),

safe as (
    {{ protected(
        'cells',
        'measure, threshold',
        ['admissions'],
        implied=['other_count', 'band_count', 'other_band_count'],
        inherited='not is_source_shown',
    ) }}
)

select
    safe.measure,
    ['looser', 'main', 'stricter'][safe.threshold + 2] as threshold,
    safe.category as lowest_band,
    if(safe.measure = 'linked', rates.admissions, links.admissions) as denominator,
    safe.admissions,
    case
        when safe.measure != 'linked' then {{ share_of('safe.admissions', 'denominator') }}
        when {{ has_admission_rates() }}
            then {{ adjust_for_border_flows(share_of('safe.admissions', 'denominator')) }}
    end as share,  -- noqa: RF04
    safe.is_suppressed,
    {{ is_simulated('linkage') }} as is_simulated
from safe
inner join safe as links on safe.threshold = links.threshold and links.measure = 'linked'
inner join {{ ref('publication_linkage_rates') }} as rates on rates.dimension = 'all'
