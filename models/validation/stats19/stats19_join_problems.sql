{{ config(materialized='ephemeral') }}

-- Keys are joined as 64-bit hashes, which take a fraction of the memory of the text.
-- At ten times national size, a stray record has about one chance in a trillion of passing.
{% for kind in ['collisions', 'vehicles', 'casualties'] -%}
    {{ 'with' if loop.first }} {{ kind }} as not materialized (
        select
            *,
            hash(collision_index) as collision_key
        from {{ ref('base_' ~ kind) }}
        where collision_index is not null
    ),

{% endfor -%}
vehicle_counts as (
    select
        collision_key,
        count(*) as vehicle_rows
    from vehicles
    group by collision_key
),

casualty_counts as (
    select
        collision_key,
        count(*) as casualty_rows
    from casualties
    group by collision_key
),

faults as (
    select
        vehicles.file_id,
        vehicles.collision_index,
        'no_collision' as problem_code
    from vehicles
    anti join collisions using (collision_key)
    union all
    select
        casualties.file_id,
        casualties.collision_index,
        'no_vehicle' as problem_code
    from casualties
    anti join vehicles
        on
            hash(casualties.collision_index, casualties.vehicle_reference)
            = hash(vehicles.collision_index, vehicles.vehicle_reference)
    union all
    select
        collisions.file_id,
        collisions.collision_index,
        case
            when vehicle_counts.vehicle_rows is null then 'no_vehicle'
            when casualty_counts.casualty_rows is null and collisions.number_of_casualties > 0
                then 'no_casualty'
            when vehicle_counts.vehicle_rows < collisions.number_of_vehicles then 'too_few_vehicles'
            when casualty_counts.casualty_rows < collisions.number_of_casualties
                then 'too_few_casualties'
        end as problem_code
    from collisions
    left join vehicle_counts using (collision_key)
    left join casualty_counts using (collision_key)
),

problems as (
    select
        file_id,
        problem_code,
        count(*) as records,
        list_sort(list(distinct regexp_extract(collision_index, '^(19|20)\d\d'))) as years
    from faults
    where problem_code is not null
    group by file_id, problem_code
),

files as (
    select
        file_id,
        sum(records) as records
    from {{ ref('stats19_row_counts') }}
    where row_status = 'kept'
    group by file_id
)

select
    [problems.file_id] as file_ids,
    'collision_index' as column_name,
    problems.records,
    problems.problem_code,
    concat(
        case problems.problem_code
            when 'no_collision' then 'have no collision'
            when 'no_vehicle' then 'have no vehicle'
            when 'no_casualty' then 'have no casualty'
            when 'too_few_vehicles' then 'have fewer vehicles than number_of_vehicles says'
            else 'have fewer casualties than number_of_casualties says'
        end,
        ' (in ' || nullif(array_to_string(problems.years, ', '), '') || ')'
    ) as problem,
    'Give the collision, vehicle and casualty files whole, for the same years and areas.' as remedy,
    problems.problem_code in ('no_collision', 'no_vehicle', 'no_casualty')
    or {{ exceeds_error_threshold('problems.records', 'files.records') }} as is_blocking
from problems
inner join files using (file_id)
