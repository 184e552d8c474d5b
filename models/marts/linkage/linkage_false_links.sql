with errors as (
    select
        errors.*,
        links.year,
        links.road_user,
        links.traffic_status,
        bands.confidence_band,
        if(errors.band_order >= selected.lowest_linked_band_order, 'linked', 'low_confidence')
            as outcome,
        if(errors.has_police_postcode, 'available', 'missing') as police_postcode
    from {{ ref('linkage_link_errors') }} as errors
    inner join {{ ref('linkage_admission_groups') }} as links using (admission_row)
    inner join {{ ref('linkage_bands') }} as bands on errors.band_order = bands.band_order
    cross join {{ ref('selected_method') }} as selected
    where links.is_in_police_area or errors.band_order >= selected.lowest_linked_band_order
),

sums as (
    {% set measures -%}
        sum(accepted_links)::bigint as accepted,
        {%- for name in [
            'between_collisions', 'within_collision', 'false_links', 'local_bound', 'variance'
        ] %}
            {{ exact_sum(name) }} as {{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    {%- endset %}
    {{ aggregate_by_dimension(
        'errors',
        [
            'all', 'outcome', 'confidence_band', 'year', 'road_user', 'traffic_status',
            'police_postcode',
        ],
        measures
    ) }}
),

estimates as (
    select
        sums.*,
        bands.band_order,
        selected.linkage_method = 'published' as is_published,
        least(sums.false_links, sums.accepted) as independent_estimate,
        -- The bound assumes that local non-matches agree on road user and severity as often as
        -- matches do. The lower limit takes none of it and the upper limit all. The estimate takes
        -- less under the learned method, which weighs more of the fields that they disagree on.
        sums.local_bound * if(is_published, 0.5, 0.25) as local_estimate,
        least(sums.false_links + local_estimate, sums.accepted) as estimate,
        -- Our allowance for error in each term's assumptions, as a share of the term.
        if(
            is_published,
            pow(0.1 * sums.between_collisions, 2) + pow(0.5 * sums.within_collision, 2),
            pow(0.15 * sums.false_links, 2)
        ) as squared_allowance
    from sums
    cross join {{ ref('selected_method') }} as selected
    left join {{ ref('linkage_bands') }} as bands
        on sums.dimension = 'confidence_band' and sums.category = bands.confidence_band
)

select
    {{ group_columns(sort_key='band_order') }},
    accepted as accepted_links,
    round(estimate, 1) as estimated_false_links,
    round({{ count_limit('independent_estimate', 'variance', 'squared_allowance', '-') }}, 1)
        as lower,
    round(least({{ count_limit(
        'false_links + local_bound', 'variance + local_bound', 'squared_allowance', '+'
    ) }}, accepted), 1) as upper,
    round(1 - estimate / nullif(accepted, 0), 4) as estimated_precision,
    if(is_published, round(between_collisions, 1), null) as links_to_strangers,
    if(is_published, round(within_collision, 1), null) as links_to_companions,
    round(local_estimate, 1) as links_from_local_clustering,
    {{ is_part_year('category') }} as is_part_year,
    {{ provenance_columns() }}
from estimates
