-- A year's extract also holds a few long stays that began before it. They do not cover a month.
with populated_months as (
    select date_trunc('month', admission_date)::date as month_start
    from {{ ref('linkage_admissions') }}
    group by month_start
    qualify count(*) >= median(count(*)) over () / 4
),

hospital_months as (
    {{ select_covered_months('populated_months', 'month_start') }}
)

select
    month_start,
    police_months.month_start is not null as has_police_data,
    hospital_months.month_start is not null as has_hospital_data
from {{ ref('linkage_police_months') }} as police_months
full join hospital_months using (month_start)
