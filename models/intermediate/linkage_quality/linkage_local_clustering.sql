{%- set max_age_difference = 10 %}

with admissions as (
    select * from {{ ref('learned_admissions') }}
    where is_training
),

casualties as not materialized (
    select * from {{ ref('learned_casualties') }}
),

-- Summing these weights subtracts the mean of the weeks on either side from the real date. Each is
-- scaled to the real date's casualties, so that a busy day does not pass for a local cluster.
date_weights as (
    select
        real_days.day_number,
        shifted_days.day_number as collision_day,
        count(*) over (partition by real_days.day_number) - 1 as shift_count,
        if(shifts.shift_days = 0, 1, -real_days.casualties / shifted_days.casualties / shift_count)
            as weight
    from {{ ref('learned_days') }} as real_days
    cross join (values (-7), (0), (7)) as shifts (shift_days)
    inner join {{ ref('learned_days') }} as shifted_days
        on real_days.day_number + shifts.shift_days = shifted_days.day_number
    where real_days.casualties > 0 and shifted_days.casualties > 0
    qualify shift_count > 0
),

probes as (
    select
        admissions.*,
        date_weights.weight,
        date_weights.collision_day,
        admissions.grid_cell + cells.cell_offset as collision_cell
    from admissions
    anti join {{ ref('selected_links') }} as links
        on admissions.admission_row = links.admission_row and links.is_accepted
    cross join (values (0), (1)) as delays (delay)
    inner join date_weights on admissions.day_number - delays.delay = date_weights.day_number
    cross join {{ grid_neighbour_offsets() }} as cells
),

-- A second negative control: nearby pairs whose ages are too far apart to match.
control_pairs as (
    select
        {{ home_stratum() }} as home_stratum,
        {{ exact_sum('admissions.weight') }} as excess_pairs
    from probes as admissions
    inner join casualties
        on
            admissions.collision_day = casualties.day_number
            and admissions.collision_cell = casualties.grid_cell
    where {{ is_nearby() }} and abs(admissions.age - casualties.age) > {{ max_age_difference }}
    group by all
),

hospital_ages as (
    select
        age,
        count(*) as records
    from admissions
    group by age
),

police_ages as (
    select
        age,
        count(*) as records
    from casualties
    group by age
),

control_share as (
    select
        sum(hospital.records * police.records) filter (
            abs(hospital.age - police.age) > {{ max_age_difference }}
        ) / sum(hospital.records * police.records) as share
    from hospital_ages as hospital
    cross join police_ages as police
),

-- The links substitute for the matches where the learned method gives no probabilities.
matches as (
    select
        {{ home_stratum() }} as home_stratum,
        greatest({{ exact_sum('pairs.expected_matches') }}, sum(pairs.links)) as matches
    from (
        select
            admission_row,
            casualty_row,
            expected_matches
        from {{ ref('learned_matches') }}
        union all by name
        select
            admission_row,
            casualty_row,
            is_accepted::integer as links
        from {{ ref('selected_links') }}
    ) as pairs
    inner join admissions using (admission_row)
    inner join casualties using (casualty_row)
    where {{ is_nearby() }}
    group by all
)

select
    control_pairs.home_stratum,
    greatest(control_pairs.excess_pairs, 0) / control_share.share / greatest(matches.matches, 1)
        as non_matches_per_match
from control_pairs
inner join matches using (home_stratum)
cross join control_share
