with admissions as (
    select
        links.year,
        links.road_user,
        links.band_order,
        count(*) as admissions,
        count(*) filter (casualties.casualty_severity = 3) as recorded_slight,
        count(links.length_of_stay_days) as known_stays,
        sum(links.length_of_stay_days) as bed_days
    from {{ ref('linkage_admission_groups') }} as links
    left join {{ ref('linkage_casualties') }} as casualties using (casualty_row)
    where links.is_in_rates
    group by all
),

thresholds as (
    select
        admissions.*,
        bands.band_order as lowest_band_order,
        bands.confidence_band as lowest_band,
        admissions.band_order >= bands.band_order as is_kept
    from admissions
    cross join {{ ref('linkage_bands') }} as bands
),

results as (
    {% set measures -%}
    lowest_band_order,
    lowest_band,
    sum(admissions)::bigint as traffic_admissions,
    coalesce(sum(admissions) filter (is_kept), 0)::bigint as linked,
    sum(recorded_slight) filter (is_kept) as slight,
    sum(known_stays) filter (is_kept) as known_stay_count,
    sum(bed_days) filter (is_kept) / nullif(known_stay_count, 0) as mean_known_stay
    {%- endset %}
    {{ aggregate_by_dimension('thresholds', ['all', 'year', 'road_user'], measures) }}
),

scoped_results as (
    select
        results.*,
        rate_scope.admission_rate_null_reason
    from results
    cross join {{ ref('linkage_rate_scope') }} as rate_scope
)

select
    lowest_band_order,
    lowest_band,
    dimension,
    category,
    traffic_admissions as admissions,
    linked,
    case
        when admission_rate_null_reason is null
            then {{ adjust_for_border_flows('(linked / traffic_admissions)') }}
    end as linkage_rate,
    case
        when linked - known_stay_count <= linked * {{ var('linkage_unknown_stay_share') }}
            then mean_known_stay
    end as mean_length_of_stay_days,
    slight / nullif(linked, 0) as recorded_slight_share,
    admission_rate_null_reason as null_reason,
    {{ is_part_year('category') }} as is_part_year,
    {{ provenance_columns() }}
from scoped_results
