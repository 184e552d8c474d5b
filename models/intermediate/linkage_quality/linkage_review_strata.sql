-- Where reviewers disagree about a pair, it counts as partly correct.
with labels as (
    select
        admission_id,
        collision_index,
        vehicle_reference,
        casualty_reference,
        avg(is_match::integer) as is_correct,
        coalesce(nullif(max(sampling_weight), 0), 1) as sampling_weight,
        bool_or(review_band in (
            select bands.confidence_band from {{ ref('linkage_bands') }} as bands
        )) as was_accepted
    from {{ ref('stg_reference_links') }}
    where is_review and is_match is not null
    group by all
),

candidates as (
    select * from {{ ref('linkage_review_candidates') }}
    where exists (select 1 from labels)
),

-- A pair that was drawn as an accepted link is not a random draw from the rejected pairs.
reviewed as (
    select
        case
            when candidates.is_accepted or labels.was_accepted is not true then candidates.stratum
        end as stratum,
        count(*) as reviewed_pairs,
        {{ ordered_sum('labels.sampling_weight') }} as total_weight,
        {{ ordered_sum('labels.is_correct * labels.sampling_weight') }} / total_weight
            as match_share,
        pow(total_weight, 2) / {{ ordered_sum('pow(labels.sampling_weight, 2)') }} as effective_size
    from labels
    left join {{ ref('linkage_casualties') }}
        using (collision_index, vehicle_reference, casualty_reference)
    left join {{ ref('linkage_admissions') }} using (admission_id)
    left join candidates using (admission_row, casualty_row)
    group by all
),

strata as (
    select
        stratum,
        is_accepted,
        is_linked,
        count(*) as pairs
    from candidates
    group by all
)

select
    stratum,
    strata.is_accepted,
    strata.is_linked,
    strata.pairs,
    reviewed.reviewed_pairs,
    reviewed.match_share,
    reviewed.match_share - {{ wilson_limit('match_share', 'effective_size', '-') }} as lower_margin,
    {{ wilson_limit('match_share', 'effective_size', '+') }} - reviewed.match_share as upper_margin
from strata
full join reviewed using (stratum)
