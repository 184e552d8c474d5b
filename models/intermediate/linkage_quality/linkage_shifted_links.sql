{%- set weights = get_weights(ref('linkage_level_weights')) %}
{%- set threshold = 'least(' ~ weights.threshold.with_postcode ~ ', '
    ~ weights.threshold.without_postcode ~ ')' %}
{%- set bands = fetch_rows(ref('linkage_bands')) %}
{%- set margins = bands | map(attribute='minimum_margin') | reject('none') | list %}

-- Each shift of an admission gets a row number of its own: the admission's, then one more digit.
with shifted_admissions as (
    select
        admissions.* replace (
            admissions.admission_row * 10 + shifts.shift_number as admission_row,
            admissions.block_key + 7 * shifts.weeks * {{ block_key_day_stride() }} as block_key
        )
    from {{ ref('linkage_admissions') }} as admissions
    inner join {{ ref('linkage_date_shifts') }} as shifts using (admission_date)
),

-- A lower score could neither be accepted nor, as the runner-up, change a link's band.
shifted_pairs as (
    select *
    from ({{ score_candidate_pairs('shifted_admissions', ref('linkage_casualties'), weights) }})
    where {% call prevent_filter_pushdown('admission_row') %}
        score >= {{ threshold }} - {{ (100 * (margins + [0]) | max) | round(0, 'ceil') | int }}
    {% endcall %}
),

best_pairs as (
    select * replace (admission_row // 10 as admission_row)
    from ({{ select_top_two_pairs('shifted_pairs') }})
    where score > {{ threshold }}
),

real_links as (
    select
        admission_row,
        is_accepted,
        (score * 100)::integer as score
    from {{ ref('linkage_scored_links') }}
),

-- A shifted pair counts only if it beats the real best candidate, which is then the runner-up.
shifted_links as (
    select
        pairs.admission_row,
        pairs.casualty_row,
        admissions.admission_date,
        casualties.has_postcode as has_police_postcode,
        pairs.score = real_links.score as is_tie,
        greatest(
            {{ comparison_weight('postcode', weights) }},
            {{ comparison_weight('distance', weights) }}
        ) > 0 as has_location_evidence,
        {{ hundredths_to_points('pairs.score') }} as score,
        {{ hundredths_to_points(
            'pairs.score - greatest(pairs.runner_up_score, if(real_links.is_accepted, real_links.score, null))'
        ) }} as margin
    from best_pairs as pairs
    inner join {{ ref('linkage_admissions') }} as admissions using (admission_row)
    inner join {{ ref('linkage_casualties') }} as casualties using (casualty_row)
    left join real_links using (admission_row)
    where
        pairs.score > if(
            casualties.has_postcode,
            {{ weights.threshold.with_postcode }},
            {{ weights.threshold.without_postcode }}
        )
        and coalesce(pairs.score >= real_links.score, true)
),

shift_counts as (
    select distinct
        admission_date,
        shift_count
    from {{ ref('linkage_date_shifts') }}
)

-- A real false link censors the shifted links that score below it. Counting an admission's shifted
-- links as 1/k, 1/(k - 1), ... from the highest of its k shifts down corrects for that.
select
    shifted_links.admission_row,
    shifted_links.has_police_postcode,
    {{ band_order('shifted_links') }} as band_order,
    if(shifted_links.is_tie, 0.5, 1) / (
        shift_counts.shift_count + 1 - row_number() over (
            partition by shifted_links.admission_row
            order by shifted_links.score desc, shifted_links.casualty_row asc
        )
    ) as expected_links
from shifted_links
inner join shift_counts using (admission_date)
