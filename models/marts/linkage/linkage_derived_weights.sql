-- New weights are on a new scale, so the reference admissions are linked again to set thresholds.
with rescored_pairs as (
    {{ score_candidate_pairs(
        select_reference_admissions(),
        ref('linkage_casualties'),
        get_weights(ref('linkage_reference_weights')),
    ) }}
),

best_pairs as (
    select
        {{ hundredths_to_points('pairs.score') }} as score,
        casualties.has_postcode as has_police_postcode,
        coalesce(pairs.casualty_row = reference.reference_row, false) as is_match
    from ({{ select_top_two_pairs('rescored_pairs') }}) as pairs
    inner join {{ ref('linkage_casualties') }} as casualties using (casualty_row)
    inner join {{ ref('linkage_reference') }} as reference using (admission_row)
),

-- The fewest false and missed links; of thresholds that do equally well, the middle one.
fewest_errors as (
    select *
    from ({{ count_links_by_threshold('best_pairs', 'select range / 4 from range(121)') }})
    qualify rank() over (partition by has_police_postcode order by agreeing - disagreeing desc) = 1
),

weights as (
    select * from {{ ref('linkage_reference_weights') }}
    union all by name
    select
        'threshold' as part,
        if(has_police_postcode, 'with_postcode', 'without_postcode') as level,
        quantile_disc(threshold, 0.5) as weight
    from fewest_errors
    where exists (select 1 from {{ ref('linkage_reference_weights') }})
    group by has_police_postcode
)

select
    1 as format_version,
    'from_reference' as version,
    part,
    level,
    up_to::double as up_to,
    weight,
    matches,
    non_matches,
    {{ is_simulated('linkage') }} as is_simulated
from weights
