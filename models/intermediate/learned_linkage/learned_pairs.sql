-- A view: the pairs are read a few days at a time and never stored.
{{ config(materialized='view') }}

{{ select_learned_pairs(
    strip_database_name(ref('learned_admissions')), strip_database_name(ref('learned_casualties'))
) }}
