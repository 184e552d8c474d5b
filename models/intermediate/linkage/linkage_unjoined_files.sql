with episodes as not materialized (
    select * from {{ ref('stg_hes_episodes') }}
),

files as (
    select
        file_id,
        is_health_record,
        min(admission_date) as first_date,
        max(admission_date) as last_date
    from episodes
    group by file_id, is_health_record
),

joined_files as (
    select distinct  -- noqa: AM01
        min(file_id) as first_file_id,
        max(file_id) as last_file_id
    from episodes
    where person_id is not null
    group by person_id, is_health_record
)

select
    earlier.file_id as earlier_file_id,
    later.file_id as later_file_id,
    greatest(earlier.first_date, later.first_date) as first_date,
    least(earlier.last_date + vars.linkage_repeat_admission_days, later.last_date) as last_date
from files as earlier
inner join files as later
    on earlier.file_id != later.file_id and earlier.is_health_record = later.is_health_record
cross join {{ ref('linkage_settings') }} as vars
anti join joined_files
    on
        least(earlier.file_id, later.file_id) = joined_files.first_file_id
        and greatest(earlier.file_id, later.file_id) = joined_files.last_file_id
where
    earlier.first_date <= later.last_date
    and later.first_date <= earlier.last_date + vars.linkage_repeat_admission_days
