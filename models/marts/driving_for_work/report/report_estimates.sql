select
    *,  -- noqa: AM04
    {{ severity_label_columns() }},
    collision_year || case
        when is_provisional then if(has_part_year, ' (part, provisional)', ' (provisional)')
        else if(has_part_year, ' (part)', '')
    end as year_label,
    area_type = 'total' as is_total,
    coalesce('Low: ' || replace(
        reliability_note, 'little training data for such vehicles',
        'few similar journeys with a known purpose'
    ), 'Not flagged') as reliability
from {{ strip_database_name(ref('work_estimates')) }}
where collision_year is not null
