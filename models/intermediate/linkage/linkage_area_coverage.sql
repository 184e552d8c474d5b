{%- set sources = ['police', 'hospital'] %}

with declared as (
    select * from {{ ref('linkage_declared_areas') }}
),

forces as (
    select * from {{ ref('linkage_force_coverage') }}
),

-- An authority is covered as a setting declares, or else as inferred for it or its whole force.
-- English hospitals admit from border authorities of Wales and Scotland without covering them.
authorities as (
    select
        authorities.* replace (
            {%- for source in sources %}
                coalesce(
                    (
                        select
                            bool_or(
                                declared.police_force_area = authorities.police_force_area
                                and coalesce(
                                    declared.local_authority_code
                                    = authorities.local_authority_code,
                                    true
                                )
                            )
                        from declared
                        where declared.setting = 'linkage_{{ source }}_areas'
                    ),
                    if(
                        forces.has_{{ source }}_data or authorities.police_force_area like 'E%',
                        authorities.has_{{ source }}_data,
                        null
                    ),
                    forces.has_{{ source }}_data,
                    false
                ) as has_{{ source }}_data{{ ',' if not loop.last }}
            {%- endfor %}
        )
    from {{ ref('linkage_authority_coverage') }} as authorities
    left join forces using (calendar_year, police_force_area)
),

shares as (
    select distinct
        {%- for source in sources %}
            round(
                sum(national_collisions * has_{{ source }}_data::integer) over pool
                / sum(national_collisions) over pool,
                3
            ) as {{ source }}_share,
        {%- endfor %}
        calendar_year,
        police_force_area
    from authorities
    window pool as (partition by calendar_year, {{ pooled_force_area('police_force_area') }})
)

select
    counts.calendar_year,
    counts.recorded_force_area as police_force_area,
    counts.recorded_authority_code as local_authority_code,
    {%- for source in sources %}
        coalesce(
            authorities.has_{{ source }}_data,
            forces.has_{{ source }}_data and coalesce(shares.{{ source }}_share >= 0.5, true)
        ) as has_{{ source }}_data,
        shares.{{ source }}_share,
    {%- endfor %}
    counts.casualties::bigint as casualties,
    counts.admissions::bigint as admissions
from {{ ref('linkage_area_counts') }} as counts
inner join forces
    on
        counts.calendar_year = forces.calendar_year
        and counts.police_force_area is not distinct from forces.police_force_area
left join authorities
    on
        counts.calendar_year = authorities.calendar_year
        and counts.local_authority_code = authorities.local_authority_code
left join shares
    on
        counts.calendar_year = shares.calendar_year
        and counts.police_force_area = shares.police_force_area
