{{ config(materialized='table') }}

with centres as (
    {{ one_row_per_key('lsoa_centres', ref('base_lsoa_centres'), ref('linkage_gate')) }}
),

supplied as (
    select
        lsoacd as lsoa,
        round(latitude, 6) as latitude,
        round(longitude, 6) as longitude,
        lsoa11cd as lsoa11
    from centres
),

-- Sums of integers, so that the mean does not depend on the order of the rows.
areas as (
    select
        lsoa11,
        lsoa21,
        count(*) as postcodes,
        sum(cast(latitude * 1e6 as bigint)) as latitude_sum,
        sum(cast(longitude * 1e6 as bigint)) as longitude_sum
    from {{ ref('stg_postcodes') }}
    where latitude is not null
    group by lsoa11, lsoa21
),

-- An area that did not change in 2021 kept its code.
coded as (
    select
        *,
        unnest(list_distinct([lsoa11, lsoa21])) as lsoa
    from areas
),

derived as (
    select
        lsoa,
        round(sum(latitude_sum) / sum(postcodes) / 1e6, 6) as latitude,
        round(sum(longitude_sum) / sum(postcodes) / 1e6, 6) as longitude,
        arg_max(lsoa11, (lsoa11 = lsoa, postcodes, lsoa11)) as lsoa11
    from coded
    group by lsoa
)

select
    lsoa,
    coalesce(supplied.latitude, derived.latitude) as latitude,
    coalesce(supplied.longitude, derived.longitude) as longitude,
    coalesce(supplied.lsoa11, derived.lsoa11, lsoa) as lsoa11
from supplied
full join derived using (lsoa)
