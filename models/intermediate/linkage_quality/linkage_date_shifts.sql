-- Small cohorts need several shifts for a stable estimate; a national one needs only two.
{%- set min_shifts, max_shifts, max_shifted_admissions = 2, 8, 1000000 %}

with admissions as (
    select admissions.admission_date
    from {{ ref('linkage_admissions') }} as admissions
    cross join {{ ref('selected_method') }} as selected
    where admissions.is_comparable and selected.linkage_method = 'published'
),

shift_limit as (
    select
        {{ max_shifted_admissions }} // greatest(count(*), 1) as unbounded_count,
        least(greatest(unbounded_count, {{ min_shifts }}), {{ max_shifts }}) as shift_count
    from admissions
),

-- Whole weeks keep the day of the week. Later dates come first: a collision after the admission
-- cannot be its cause, while an earlier one can, by a readmission.
shifts as (
    select
        dates.admission_date,
        weeks.weeks::integer as weeks,
        row_number() over (
            partition by dates.admission_date order by weeks.weeks < 0, abs(weeks.weeks)
        )::integer as shift_number
    from (select distinct admission_date from admissions) as dates
    cross join range(-{{ max_shifts + 2 }}, {{ max_shifts + 1 }}) as weeks (weeks)
    inner join {{ ref('linkage_months') }} as months
        on date_trunc('month', dates.admission_date + 7 * weeks.weeks::integer) = months.month_start
    where
        months.has_police_data
        and (7 * weeks.weeks > {{ var('linkage_admission_delay_days') | int }} or weeks.weeks < -2)
)

select
    *,
    count(*) over (partition by admission_date)::integer as shift_count
from shifts
where shift_number <= (select shift_limit.shift_count from shift_limit)
