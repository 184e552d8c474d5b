with published as (
    select
        admission_row,
        casualty_row,
        runner_up_row,
        score,
        margin,
        is_accepted,
        is_linked,
        band_order
    from {{ ref('linkage_scored_links') }}
),

learned as (
    select
        matches.admission_row,
        matches.casualty_row,
        matches.runner_up_row,
        matches.match_probability,
        matches.match_probability >= vars.learned_minimum_probability as is_accepted,
        is_accepted as is_linked,
        case when is_accepted then bands.band_order end as band_order
    from {{ ref('learned_matches') }} as matches
    asof inner join {{ ref('linkage_bands') }} as bands
        on matches.match_probability >= bands.minimum_probability
    cross join {{ ref('linkage_settings') }} as vars
    where matches.match_probability is not null
),

selected as (
    select linkage_method from {{ ref('selected_method') }}
),

links as (
    select * from published
    where (select selected.linkage_method from selected) = 'published'
    union all by name
    select * from learned
    where (select selected.linkage_method from selected) = 'learned'
)

select links.*
from links
inner join {{ ref('linkage_admissions') }} as admissions using (admission_row)
where links.is_linked or {{ is_in_police_area('admissions') }}
