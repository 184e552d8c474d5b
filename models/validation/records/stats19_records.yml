models:
  - name: stg_collisions
    description: >
      One row per collision that has passed the STATS19 gate. In every staged model, a missing or
      unreadable value is null.
    columns:
      - {name: collision_index, description: "DfT's key for the collision, as text."}
      - {name: collision_date, description: "The date."}
      - {name: collision_year, description: "The year of the date."}
      - {name: day_of_week, description: "From the date: 1 is Sunday."}
      - {name: collision_hour, description: "0 to 23."}
      - {name: collision_minute, description: "0 to 59."}
      - {name: police_force, description: "A code of the `stats19_codes` seed."}
      - {name: local_authority_district, description: "DfT's old district number or a name, in upper case."}
      - {name: local_authority_ons_district, description: "The district's ONS code or name, in upper case."}
      - {name: local_authority_highway, description: "The highway authority's ONS code or name, in upper case."}
      - {name: collision_severity, description: "A code of the `stats19_codes` seed."}
      - {name: number_of_vehicles, description: "As the file states it."}
      - {name: number_of_casualties, description: "As the file states it."}
      - {name: latitude, description: "WGS84, as given or converted from the National Grid."}
      - {name: longitude, description: "WGS84, as given or converted from the National Grid."}
      - {name: first_road_class, description: "A code of the `stats19_codes` seed."}
      - {name: road_type, description: "A code of the `stats19_codes` seed."}
      - {name: speed_limit, description: "Miles per hour."}
      - {name: junction_detail_historic, description: "The code of the 2011 specification, whatever the layout."}
      - {name: junction_detail, description: "The code of the 2024 specification, whatever the layout."}
      - {name: urban_or_rural_area, description: "A code of the `stats19_codes` seed."}
      - {name: collision_injury_based, description: "1 if severity was derived from a list of injuries."}
      - {name: is_crash_system, description: "Whether the record came from CRASH, if the file says."}

  - name: stg_vehicles
    description: >
      One row per vehicle that has passed the STATS19 gate.
    columns:
      - {name: collision_index, description: "DfT's key for the collision, as text."}
      - {name: vehicle_reference, description: "The vehicle's number within the collision."}
      - {name: specification, description: "2011 or 2024. Null where a file without `_historic` columns does not show it."}
      - {name: journey_purpose_code, description: "The code under the record's own specification, or else as the file gives it."}
      - {name: vehicle_type, description: "A code of the `stats19_codes` seed."}
      - {name: towing_and_articulation, description: "A code of the `stats19_codes` seed."}
      - {name: vehicle_manoeuvre_historic, description: "The code of the 2011 specification."}
      - {name: vehicle_manoeuvre, description: "The code of the 2024 specification."}
      - {name: first_point_of_impact, description: "A code of the `stats19_codes` seed."}
      - {name: sex_of_driver, description: "A code of the `stats19_codes` seed."}
      - {name: age_of_driver, description: "Years."}
      - {name: engine_capacity_cc, description: "Cubic centimetres."}
      - {name: propulsion_code, description: "A code of the `stats19_codes` seed."}
      - {name: age_of_vehicle, description: "Years."}
      - {name: driver_imd_decile, description: "1 is the most deprived."}

  - name: stg_casualties
    description: >
      One row per casualty that has passed the STATS19 gate.
    columns:
      - {name: collision_index, description: "DfT's key for the collision, as text."}
      - {name: vehicle_reference, description: "The vehicle's number within the collision."}
      - {name: casualty_reference, description: "The casualty's number within the collision."}
      - {name: casualty_class, description: "A code of the `stats19_codes` seed."}
      - {name: sex_of_casualty, description: "A code of the `stats19_codes` seed."}
      - {name: age_of_casualty, description: "Years."}
      - {name: casualty_severity, description: "A code of the `stats19_codes` seed."}
      - {name: casualty_type, description: "A code of the `stats19_codes` seed."}
      - {name: casualty_adjusted_severity_serious, description: "DfT's probability of a serious injury, from the casualty file or else the adjustment lookup."}
      - {name: casualty_home_area_type, description: "A code of the `stats19_codes` seed."}
      - {name: casualty_imd_decile, description: "1 is the most deprived."}
      - {name: postcode, description: "The home postcode, valid in shape and without spaces."}
      - {name: lsoa_of_casualty, description: "The home LSOA."}
