with matches as (
    select matches.*
    from {{ ref('learned_matches') }} as matches
    cross join {{ ref('linkage_settings') }} as vars
    cross join {{ ref('learned_status') }} as fit
    where not fit.has_failed and matches.match_probability >= vars.learned_minimum_probability
),

levels as (
    select * from {{ ref('learned_levels') }}
)

select
    admissions.admission_id,
    casualties.collision_index,
    casualties.vehicle_reference,
    casualties.casualty_reference,
    matches.match_probability,
    (admissions.admission_date - casualties.collision_date)::integer as days_to_admission,
    (admissions.age - casualties.age)::integer as age_difference,
    levels.level as home_agreement,
    {%- for comparison_group in [
        'prior', 'date', 'age', 'sex', 'place', 'road_user', 'injury', 'calibration'
    ] %}
        matches.{{ comparison_group }}_weight::decimal(9, 2) as {{ comparison_group }}_weight,
    {%- endfor %}
    {{ is_simulated('linkage') }} as is_simulated
from matches
inner join {{ ref('linkage_admissions') }} as admissions
    on matches.admission_row = admissions.admission_row
inner join {{ ref('linkage_casualties') }} as casualties
    on matches.casualty_row = casualties.casualty_row
inner join levels on levels.field = 'home_agreement' and matches.home_agreement = levels.code
