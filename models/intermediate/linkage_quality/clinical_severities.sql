with admissions as not materialized (
    select * from {{ ref('linkage_admissions') }}
),

injuries as (
    select
        admission_row,
        unnest(injury_codes) as injury_code
    from admissions
),

maxima as (
    select
        injuries.admission_row,
        max(scores.ais) as ais,
        max(scores.ais_low) as ais_low,
        max(scores.ais_high) as ais_high,
        bool_or(scores.ais is null) as has_unscored_injury
    from injuries
    inner join {{ ref('injury_scores') }} as scores using (injury_code)
    group by injuries.admission_row
)

-- An unscored injury could be of any severity, so only a scored injury of 3 or more settles MAIS3+.
select
    admissions.admission_row,
    case
        when len(admissions.injury_codes) = 0 then 'no_injury_code'
        when maxima.ais >= 3 then '3_or_more'
        when not maxima.has_unscored_injury then '1_to_2'
        else 'indeterminate'
    end as mais_group,
    if(mais_group = 'indeterminate', null, maxima.ais) as mais,
    if(mais is null, null, maxima.ais_low) as mais_low,
    if(maxima.has_unscored_injury, null, maxima.ais_high) as mais_high,
    if(mais_group = 'indeterminate', null, mais_group = '3_or_more') as is_mais3_plus,
    case
        when admissions.injury_codes is not null then coalesce(maxima.ais_low >= 3, false)
    end as is_mais3_plus_low,
    case
        when admissions.injury_codes is not null
            then coalesce(maxima.ais_high >= 3 or maxima.has_unscored_injury, false)
    end as is_mais3_plus_high
from admissions
left join maxima using (admission_row)
