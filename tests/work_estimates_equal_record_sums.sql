-- Each year's total is the sum of the record-level probabilities, over all of the records.
with record_sums as (
    {% for measure, relation, probability in [
        ('vehicles', ref('work_vehicles'), 'work_probability'),
        ('collisions', ref('work_collisions'), 'work_probability'),
        ('casualties_by_vehicle', ref('work_casualties'), 'vehicle_work_probability'),
        ('casualties_by_collision', ref('work_casualties'), 'collision_work_probability')
    ] %}
        {% if not loop.first %}union all{% endif %}
        select
            '{{ measure }}' as measure,
            collision_year,
            count(*) as records,
            sum({{ probability }}) as estimate
        from {{ relation }}
        group by collision_year
    {% endfor %}
),

totals as (
    select * from {{ ref('work_estimates') }}
    where
        area_type = 'total' and breakdown = 'all' and severity = 'all'
        and collision_year is not null
)

select
    measure,
    collision_year
from record_sums
full join totals using (measure, collision_year)
where
    record_sums.records is distinct from totals.records
    or not coalesce(abs(record_sums.estimate - totals.estimate) < 0.0001, false)
