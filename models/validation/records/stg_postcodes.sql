with postcodes as (
    {{ one_row_per_key('postcodes', ref('postcode_rows'), ref('linkage_gate')) }}
)

select * exclude (file_id) from postcodes
