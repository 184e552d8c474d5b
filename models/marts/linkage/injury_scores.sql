with injuries as (
    select unnest(injury_codes) as injury_code from {{ ref('linkage_admissions') }}
),

counts as (
    select
        injury_code,
        count(*) as admissions
    from injuries
    group by injury_code
),

severities as (
    select * from {{ ref('clinical_map') }}
),

-- A code that the map does not list takes the row of its first four characters, or else three.
resolved as (
    select
        counts.*,
        coalesce(codes.code, parents.code, left(counts.injury_code, 3)) as map_code
    from counts
    left join severities as codes on counts.injury_code = codes.code
    left join severities as parents on left(counts.injury_code, 4) = parents.code
)

select
    resolved.injury_code,
    severities.ais,
    severities.ais_low,
    severities.ais_high,
    -- The blocks of ICD-10's injury chapter are body regions.
    case
        when resolved.injury_code glob 'S0*' then 'head'
        when resolved.injury_code glob 'S1*' then 'neck'
        when resolved.injury_code glob 'S2*' then 'thorax'
        when resolved.injury_code glob 'S3*' then 'abdomen_and_pelvis'
        when regexp_matches(resolved.injury_code, '^(S[456]|T1[01])') then 'upper_limb'
        when regexp_matches(resolved.injury_code, '^(S[789]|T1[23])') then 'lower_limb'
        when resolved.injury_code glob 'T0[0-7]*' then 'multiple'
        else 'unspecified'
    end as body_region,
    severities.code as map_code,
    resolved.admissions,
    (select any_value(versions.version) from severities as versions) as clinical_map_version,
    {{ is_simulated('linkage') }} as is_simulated
from resolved
left join severities on resolved.map_code = severities.code
