{{ config(materialized='view') }}

select
    pairs.admission_row,
    pairs.casualty_row,
    {{ comparison_columns() }},
    casualties.has_postcode as has_police_postcode,
    pairs.runner_up_row,
    {{ hundredths_to_points('pairs.runner_up_score') }} as runner_up_score
from {{ strip_database_name(ref('linkage_best_pairs')) }} as pairs
inner join {{ strip_database_name(ref('linkage_admissions')) }} as admissions using (admission_row)
inner join {{ strip_database_name(ref('linkage_casualties')) }} as casualties using (casualty_row)
