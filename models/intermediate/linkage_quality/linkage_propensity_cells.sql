{{ config(materialized='view') }}
-- The fit needs no more records than this, so a larger cohort is sampled systematically.
{%- set max_admissions = 150000 %}

with admissions as (
    select * from {{ strip_database_name(ref('linkage_admission_groups')) }}
    where is_in_rates
),

sampling as (
    select count(*) // {{ max_admissions }} + 1 as stride from admissions
)

select
    {%- for name in get_admission_characteristics() %}
        {{ name }}::varchar as {{ name }},
    {%- endfor %}
    is_linked,
    count(*) as admissions
from admissions
where admission_row % (select sampling.stride from sampling) = 0
group by all
