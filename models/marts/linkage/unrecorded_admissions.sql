{%- set subsets = ['mais3_plus', 'mais3_plus_low', 'mais3_plus_high'] %}

with cells as (
    select * from {{ ref('linkage_admission_cells') }}
),

-- Where STATS19 covers some forces, a resident recorded by another force has no record to match.
cross_border as (
    select
        {{ get_border_flow('outflow_per_link') }} as outflow_per_match,
        {{ unseen_outflow_share() }} as unseen_share
),

areas as (
    {{ select_police_force_areas() }}
),

-- Few casualties of such an area are in the hospital records, so its pairs' odds are too low.
areas_without_hospitals as (
    select areas.police_force_name
    from {{ ref('linkage_area_coverage') }} as coverage
    inner join areas using (police_force_area)
    group by areas.police_force_name
    having sum(if(coverage.has_hospital_data, -1, 1) * coverage.admissions) > 0
),

subset_cells as (
    select
        *,
        unnest([
            'all',
            {%- for subset in subsets %}
                case when is_{{ subset }} then '{{ subset }}' end{{ ',' if not loop.last }}
            {%- endfor %}
        ]) as subset,
        -- As in the linkage rates, a link across the border is kept.
        if(is_in_police_area, admissions, linked) as admissions_in_rates
    from cells
),

sums as (
    select
        dimension,
        category,
        subset,
        sum(admissions_in_rates)::bigint as admissions,
        sum(linked)::bigint as linked,
        sum(if(is_in_police_area, admissions_in_rates, 0)) as residents,
        sum(if(is_mais3_plus is null, admissions_in_rates, 0))::bigint as indeterminate,
        sum(if(is_mais3_plus_low is null, admissions_in_rates, 0)) as undiagnosed,
        {{ sum_match_terms('is_in_police_area') }}
    from subset_cells
    where subset is not null
    group by all
),

estimates as (
    select
        sums.*,
        cross_border.unseen_share,
        sums.matches * cross_border.outflow_per_match as outflow,
        round(greatest(sums.residents - {{ estimate_matches() }}, 0), 1) as estimate,
        round(greatest(sums.residents - {{ estimate_matches('+') }}, 0), 1) as lower,
        round(greatest(sums.residents - {{ estimate_matches('-') }}, 0), 1) as upper
    from sums
    cross join cross_border
),

totals as (
    select
        estimates.*,
        coalesce(
            {{ findings_null_reason('admission_rate_null_reason') }},
            case
                when estimates.category = 'other_areas' then 'partial_police_area'
                when estimates.category in (from areas_without_hospitals)
                    then 'partial_hospital_area'
            end
        ) as null_reason,
        estimates.undiagnosed <= estimates.admissions * {{ var('linkage_unknown_stay_share') }}
            as is_diagnosed
    from estimates
    where estimates.subset = 'all' and estimates.admissions > 0
),

combined as (
    select
        totals.dimension,
        totals.category,
        totals.admissions,
        totals.linked,
        {%- for name in ['estimate', 'lower', 'upper'] %}
            if(totals.null_reason is null, totals.{{ name }}, null) as {{ name }},
        {%- endfor %}
        case
            when totals.null_reason is null
                then round(totals.estimate / nullif(totals.residents, 0), 4)
        end as estimated_share,
        {%- for name in ['admissions', 'linked'] %}
            if(totals.is_diagnosed, coalesce(mais3_plus.{{ name }}, 0), null)
                as mais3_plus_{{ name }},
        {%- endfor %}
        {%- for subset in subsets %}
            {%- for name in (['estimate', 'lower', 'upper'] if loop.first else ['estimate']) %}
                if(
                    totals.null_reason is null and totals.is_diagnosed,
                    coalesce({{ subset }}.{{ name }}, 0),
                    null
                ) as {{ subset }}_{{ name }},
            {%- endfor %}
        {%- endfor %}
        totals.indeterminate as mais_indeterminate_admissions,
        totals.null_reason
    from totals
    {% for subset in subsets %}
        left join estimates as {{ subset }}
            on
                totals.dimension = {{ subset }}.dimension
                and totals.category = {{ subset }}.category
                and {{ subset }}.subset = '{{ subset }}'
    {% endfor %}
)

select
    {{ group_columns() }},
    * exclude (dimension, category),
    {{ is_part_year('category') }} as is_part_year,
    {{ provenance_columns() }}
from combined
