with counts as (
    select
        count(*) as admissions,
        count(*) filter (is_in_police_dates) as in_police_dates,
        count(*) filter (is_in_police_dates and not has_postcode_column) as without_postcode_column
    from {{ ref('linkage_admissions') }}
)

select
    case
        when admissions = 0 then 'no_admissions'
        when in_police_dates = 0 then 'no_shared_dates'
        when without_postcode_column = in_police_dates then 'no_postcode_column'
        when without_postcode_column > 0 then 'partly_run'
        else 'run'
    end as status,
    case status
        when 'no_admissions' then 'not run: the input holds no emergency road transport admission'
        when 'no_shared_dates'
            then 'not run: no admission falls in a month that the police files cover'
        when 'no_postcode_column'
            then 'not run: the HES extract has no postcode column (HOMEADD). Use learned_links'
        when 'partly_run'
            then 'run, except on admissions from files with no postcode column (HOMEADD)'
        when 'run' then 'run'
    end as message
from counts
