with casualties as not materialized (
    select * from {{ ref('learned_casualties') }}
),

-- The u probability of a casualty's age and sex, among road users of the same type.
frequencies as (
    select
        police_road_user,
        age,
        sex,
        count(*) / sum(count(*)) over (partition by police_road_user) as u
    from casualties
    group by police_road_user, age, sex
),

links as (
    select
        links.admission_row,
        {{ home_stratum() }} as home_stratum,
        -- The learned method's probability already allows for a companion from the same home.
        if(admissions.home_key = casualties.home_key, 1 - links.match_probability, null)
            as already_counted,
        frequencies.u,
        count(*) over (
            partition by admissions.age - casualties.age, admissions.sex = casualties.sex
        ) / count(*) over () as m
    from {{ ref('selected_links') }} as links
    inner join {{ ref('learned_admissions') }} as admissions using (admission_row)
    inner join casualties using (casualty_row)
    inner join frequencies
        on
            casualties.police_road_user = frequencies.police_road_user
            and casualties.age is not distinct from frequencies.age
            and casualties.sex is not distinct from frequencies.sex
    where links.is_accepted
)

-- A local non-match resembles a match in all but age and sex, so those give the odds between them.
select
    links.admission_row,
    greatest(
        1 - 1 / (1 + clustering.non_matches_per_match * links.u / links.m)
        - coalesce(links.already_counted, 0),
        0
    ) as local_bound
from links
inner join {{ ref('linkage_local_clustering') }} as clustering using (home_stratum)
