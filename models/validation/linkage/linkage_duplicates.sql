{{ find_duplicates('hes_episodes', ref('transport_hes_episodes')) }}
union all
{{ find_duplicates('casualty_homes', ref('base_casualty_homes')) }}
union all
{{ find_duplicates('postcodes', ref('postcode_rows')) }}
union all
{{ find_duplicates('lsoa_centres', ref('base_lsoa_centres')) }}
