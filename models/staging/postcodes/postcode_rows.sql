{{ config(materialized='view') }}

select
    file_id,
    pcds as postcode,
    -- ONS gives a postcode with no position a latitude of 99.999999 and a longitude of 0.
    if(long is not null, round(lat, 6), null) as latitude,
    if(lat is not null, round(long, 6), null) as longitude,
    -- Other codes are placeholders, or are outside Great Britain.
    if(lsoa11 like '_01%', lsoa11, null) as lsoa11,
    if(lsoa21 like '_01%', lsoa21, null) as lsoa21,
    if(pfa like '_23%' or pfa like 'W15%', pfa, null) as police_force_area,
    try_cast(doterm as double) is not null as is_terminated,
    laua as local_authority,
    -- The other countries rank their own areas, on other scales.
    case
        when coalesce(lsoa11, lsoa21, laua) like 'E%'
            then cast(ceil(10 * coalesce(imd25ind / 33755, imd / 32844)) as integer)
    end as imd_decile
from {{ strip_database_name(ref('base_postcodes')) }}
where pcds is not null
