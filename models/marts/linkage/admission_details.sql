{%- set labelled_fields = ['first_road_class', 'road_type', 'urban_or_rural_area'] %}

with areas as (
    {{ select_police_force_areas() }}
),

casualties as (
    select
        casualties.casualty_row,
        casualties.collision_index,
        casualties.vehicle_reference,
        casualties.casualty_reference,
        {{ police_severity_label('casualties.casualty_severity') }} as police_severity,
        casualties.road_user as police_road_user,
        casualties.casualty_class as police_casualty_class,
        casualties.police_force,
        collisions.collision_injury_based = 1 as is_injury_based,
        casualties.collision_hour::integer as collision_hour,
        collisions.number_of_vehicles::integer as number_of_vehicles,
        collisions.speed_limit::integer as speed_limit,
        {%- for field in labelled_fields %}
            {{ field }}_codes.label as {{ field }},
        {%- endfor %}
        work_casualties.collision_work_probability,
        work_casualties.vehicle_work_probability
    from {{ ref('linkage_casualties') }} as casualties
    semi join {{ ref('selected_links') }} as links
        on casualties.casualty_row = links.casualty_row and links.is_linked
    inner join {{ ref('stg_collisions') }} as collisions using (collision_index)
    left join {{ ref('work_casualties') }} as work_casualties
        using (collision_index, vehicle_reference, casualty_reference)
    {%- for field in labelled_fields %}
        left join {{ ref('stats19_codes') }} as {{ field }}_codes
            on
                {{ field }}_codes.field = '{{ field }}'
                and collisions.{{ field }} = {{ field }}_codes.code
    {%- endfor %}
)

select
    admissions.admission_id,
    year(admissions.admission_date)::integer as admission_year,
    month(admissions.admission_date)::integer as admission_month,
    {{ age_band('admissions.age') }} as age_band,
    {{ sex_label('admissions.sex') }} as sex,
    areas.police_force_name as home_area,
    admissions.police_force_area as home_area_code,
    admissions.local_authority_code as home_authority_code,
    admissions.imd_decile::integer as imd_decile,
    admissions.traffic_status,
    admissions.road_user,
    admissions.casualty_class,
    admissions.counterpart,
    admissions.length_of_stay_days,
    admissions.has_died,
    admissions.injury_codes,
    severities.* exclude (admission_row),  -- noqa: RF02, AM04
    admissions.extra_columns,
    coalesce(links.is_in_rates, false) as is_in_rates,
    coalesce(links.is_linked, false) as is_linked,
    bands.confidence_band,
    links.band_order,
    casualties.* exclude (casualty_row),  -- noqa: RF02
    (select any_value(maps.version) from {{ ref('clinical_map') }} as maps) as clinical_map_version,
    {{ provenance_columns() }}
from {{ ref('linkage_admissions') }} as admissions
-- With an inner join, the planner copies the last three columns into every row of its hash table.
left join {{ ref('clinical_severities') }} as severities using (admission_row)
left join {{ ref('linkage_admission_groups') }} as links using (admission_row)
left join {{ ref('linkage_bands') }} as bands using (band_order)
left join casualties on if(links.is_linked, links.casualty_row, null) = casualties.casualty_row
left join areas on admissions.police_force_area = areas.police_force_area
