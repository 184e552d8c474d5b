{{ count_rows('hes_episodes', 'year(admidate)') }}
union all
{{ count_rows('health_records', 'year(admission_date)') }}
union all
{{ count_rows('hes_diagnoses') }}
union all
{{ count_rows('casualty_homes') }}
union all
{{ count_rows('postcodes') }}
union all
{{ count_rows('lsoa_centres') }}
union all
{{ count_rows('reference_links') }}
