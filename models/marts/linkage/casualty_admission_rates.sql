with linked_casualties as (
    select distinct casualty_row from {{ ref('selected_links') }}
    where is_linked
),

casualties as (
    select
        casualties.casualty_row,
        casualties.collision_year as year,
        {{ police_severity_label('casualties.casualty_severity') }} as police_severity,
        coalesce(casualties.road_user, 'unknown') as road_user,
        {{ age_band('casualties.age') }} as age,
        {{ sex_label('casualties.sex') }} as sex,
        coalesce(forces.police_force_name, 'unknown') as police_force,
        {{ is_in_hospital_area('casualties') }} as is_in_hospital_area,
        linked_casualties.casualty_row is not null as is_linked
    from {{ ref('linkage_casualties') }} as casualties
    inner join {{ ref('linkage_months') }} as months
        on date_trunc('month', casualties.collision_date) = months.month_start
    left join linked_casualties using (casualty_row)
    left join {{ ref('police_forces') }} as forces on casualties.police_force = forces.police_force
    where months.has_hospital_data
),

records as (
    select
        * exclude (casualty_row),
        count(*) as casualties
    from casualties
    group by all
    union all by name
    select
        casualties.* exclude (casualty_row),  -- noqa: RF02
        {{ match_terms('matches') }}
    from {{ ref('linkage_expected_matches') }} as matches
    inner join casualties using (casualty_row)
),

-- Where HES covers a region, some of its casualties are admitted outside it. As many are assumed to
-- leave the area as enter it.
cross_border as (
    select
        {{ exact_sum('if(is_in_hospital_area, 0, matches)') }}
        / nullif({{ exact_sum('if(is_in_hospital_area, matches, 0)') }}, 0) as outflow_per_match,
        {{ unseen_outflow_share() }} as unseen_share
    from records
),

covered_records as not materialized (
    select * from records
    where is_in_hospital_area
),

sums as (
    {% set measures -%}
        sum(casualties)::bigint as casualties,
        coalesce(sum(casualties) filter (is_linked), 0)::bigint as linked_casualties,
        {{ sum_match_terms() }}
    {%- endset %}
    {{ aggregate_by_dimension(
        'covered_records',
        ['all', 'year', 'police_severity', 'road_user', 'age', 'sex', 'police_force'],
        measures
    ) }}
),

estimates as (
    select
        sums.*,
        cross_border.unseen_share,
        sums.matches * coalesce(cross_border.outflow_per_match, 0) as outflow,
        {{ findings_null_reason('casualty_rate_null_reason') }} as null_reason
    from sums
    cross join cross_border
)

select
    {{ group_columns() }},
    casualties,
    linked_casualties,
    if(null_reason is null, round(least({{ estimate_matches() }}, casualties), 1), null)
        as estimated_admitted,
    {%- for name, side in {'rate': none, 'lower': '-', 'upper': '+'}.items() %}
        if(null_reason is null, round(least({{ estimate_matches(side) }} / casualties, 1), 5), null)
            as {{ name }},
    {%- endfor %}
    null_reason,
    {{ is_part_year('category') }} as is_part_year,
    {{ provenance_columns() }}
from estimates
