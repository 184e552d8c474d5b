-- Hundreds of groups are tested each year, so a change must be this many standard errors.
{%- set standard_errors = 4 %}

with group_years as (
    select
        *,
        (select max(bands.band_order) from {{ ref('linkage_bands') }} as bands) as best_band_order
    from {{ ref('linkage_group_years') }}
),

years as (
    select
        dimension,
        category,
        admission_year,
        sum(admissions) as cohort,
        coalesce(sum(admissions) filter (is_linked), 0) as linked,
        sum(admissions) filter (band_order is not null) as accepted,
        coalesce(sum(admissions) filter (band_order = best_band_order), 0) as best
    from group_years
    where dimension != 'year'
    group by all
),

categories as (
    select distinct
        dimension,
        category
    from years
),

full_years as (
    select year(month_start)::integer as admission_year
    from {{ ref('linkage_months') }}
    where has_police_data and has_hospital_data
    group by all
    having count(*) = 12
),

changes as (
    {%- for measure, numerator, denominator in [
        ('linkage_rate', 'linked', 'cohort'), ('best_band_share', 'best', 'accepted')
    ] %}
        select
            later.*,
            '{{ measure }}' as measure,
            earlier.{{ numerator }} / earlier.{{ denominator }} as previous_value,
            later.{{ numerator }} / later.{{ denominator }} as value,
            value - previous_value as change,
            (earlier.{{ numerator }} + later.{{ numerator }})
            / (earlier.{{ denominator }} + later.{{ denominator }}) as pooled,
            sqrt(
                pooled * (1 - pooled)
                * (1 / earlier.{{ denominator }} + 1 / later.{{ denominator }})
            ) as standard_error
        from years as later
        inner join years as earlier using (dimension, category)
        where earlier.admission_year = later.admission_year - 1
        union all by name
    {%- endfor %}
    -- A group that appears or disappears has changed too, so a missing year counts as zero.
    select
        categories.*,
        later_years.admission_year,
        'admissions' as measure,
        coalesce(earlier.cohort, 0) as previous_value,
        coalesce(later.cohort, 0) as value,
        (value - previous_value) / greatest(previous_value, 1) as change,
        sqrt(value + previous_value) / greatest(previous_value, 1) as standard_error
    from categories
    cross join full_years as later_years
    inner join full_years as earlier_years
        on later_years.admission_year - 1 = earlier_years.admission_year
    left join years as later
        on
            (categories.dimension, categories.category, later_years.admission_year)
            = (later.dimension, later.category, later.admission_year)
    left join years as earlier
        on
            (categories.dimension, categories.category, earlier_years.admission_year)
            = (earlier.dimension, earlier.category, earlier.admission_year)
)

select
    admission_year,
    dimension,
    category,
    measure,
    previous_value::double as previous_value,
    value::double as value,
    change,
    {{ provenance_columns() }}
from changes
where
    abs(change) > {{ var('linkage_alert_change') | float }}
    and abs(change) > {{ standard_errors }} * standard_error
