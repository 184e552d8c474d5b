{#- Fewer expected matches than this cannot show what the blocking rules miss. #}
{%- set min_reference_matches = 100 %}

with pairs as (
    select
        matches.admission_row,
        matches.casualty_row,
        matches.expected_matches,
        matches.blocking_rule = 1 as meets_demographic_rule,
        admissions.day_number - casualties.day_number as delay,
        meets_demographic_rule or delay between 0 and {{ get_proximity_rule_days() }}
            as meets_proximity_rule,
        casualties.home_x is not null as has_police_home,
        -- The widest blocking rule that the pair's locations qualify it for.
        case
            when admissions.home_key = casualties.imputed_home_key then 'home_area'
            when casualties.home_x is null and {{ is_nearby() }} then 'proximity'
            else 'demographic'
        end as widest_rule
    from {{ ref('learned_matches') }} as matches
    inner join {{ ref('learned_admissions') }} as admissions using (admission_row)
    inner join {{ ref('learned_casualties') }} as casualties using (casualty_row)
),

-- Matches that a wider rule finds whatever their age, sex and date show what a narrower one misses.
observed as (
    select
        widest_rule,
        {{ exact_sum('expected_matches') }} as matches,
        {{ exact_sum('expected_matches * meets_demographic_rule::integer') }} / matches
            as demographic_share,
        {{ exact_sum('expected_matches * meets_proximity_rule::integer') }} / matches
            as proximity_share,
        {{ exact_sum('expected_matches * (delay >= 2)::integer') }} / matches as late_share
    from pairs
    group by widest_rule
    having matches >= {{ min_reference_matches }}
),

recalls as (
    select
        -- With no police homes, assume as many admissions after day 3 as on days 2 and 3.
        coalesce(
            max(proximity_share) filter (widest_rule = 'home_area'),
            1 / (1 + max(late_share) filter (widest_rule = 'proximity')),
            1
        ) as proximity,
        max(demographic_share) filter (widest_rule = 'home_area') as with_home,
        max(demographic_share) filter (widest_rule = 'proximity') * proximity as without_home
    from observed
)

-- Horvitz-Thompson: each candidate pair also stands for the matches like it that blocking missed.
select
    pairs.admission_row,
    pairs.casualty_row,
    coalesce(links.is_linked and links.casualty_row = pairs.casualty_row, false) as is_link,
    if(is_link, coalesce(clustering.local_bound, 0), 0) as local_bound,
    pairs.widest_rule = 'home_area' as is_same_home_area,
    pairs.expected_matches,
    pairs.expected_matches * (1 / case
        when pairs.widest_rule = 'home_area' then 1
        when pairs.widest_rule = 'proximity' then recalls.proximity
        when pairs.has_police_home then coalesce(recalls.with_home, recalls.without_home, 1)
        else coalesce(recalls.without_home, recalls.with_home, 1)
    end - 1) as unblocked_matches
from pairs
cross join recalls
left join {{ ref('selected_links') }} as links on pairs.admission_row = links.admission_row
left join {{ ref('linkage_local_false_links') }} as clustering
    on pairs.admission_row = clustering.admission_row
