models:
  - name: collision_details
    description: >
      One row per collision in the chosen years, with labelled attributes, place, time and its
      probability of being work-related. A missing value is null.
    data_tests:
      - unique_key:
          arguments:
            columns: [collision_index]
    columns:
      - {name: collision_index, data_type: varchar, description: '{{ doc("collision_index") }}'}
      - &collision_severity
        name: collision_severity
        data_type: varchar
        description: "`killed`, `serious` or `slight`: that of the worst-hurt casualty, as recorded."
      - name: work_probability
        data_type: double
        description: '{{ doc("work_collision_probability") }}'
      - &collision_year
        name: collision_year
        data_type: integer
        description: '{{ doc("collision_year") }}'
      - &collision_month {name: collision_month, data_type: integer, description: "1 to 12."}
      - &collision_date
        name: collision_date
        data_type: date
        description: "The date of the collision."
      - &day_of_week {name: day_of_week, data_type: varchar, description: "The day's name."}
      - &collision_hour {name: collision_hour, data_type: integer, description: "0 to 23."}
      - &latitude {name: latitude, data_type: double, description: "In degrees north (WGS 84)."}
      - &longitude {name: longitude, data_type: double, description: "In degrees east (WGS 84)."}
      - &road_class
        name: road_class
        data_type: varchar
        description: "The class of the first road."
      - &road_number
        name: road_number
        data_type: integer
        description: "Its number, if it has one."
      - &road_name
        name: road_name
        data_type: varchar
        description: "Such as `M1`, `A1(M)` or `B6157`. Null for a minor road."
      - &road_type
        name: road_type
        data_type: varchar
        description: "Such as a roundabout or dual carriageway."
      - &speed_limit {name: speed_limit, data_type: integer, description: "In miles per hour."}
      - &urban_or_rural
        name: urban_or_rural
        data_type: varchar
        description: "The kind of area where it happened."
      - &light_conditions
        name: light_conditions
        data_type: varchar
        description: "Daylight, or darkness and the lighting."
      - &lsoa
        name: lsoa
        data_type: varchar
        description: "The collision's LSOA, as the file gives it."
      - &police_force
        name: police_force
        data_type: integer
        description: '{{ doc("police_force") }}'
      - &country {name: country, data_type: varchar, description: "The police force's country."}
      - &police_force_name
        name: police_force_name
        data_type: varchar
        description: "The police force's name."
      - &local_authority
        name: local_authority
        data_type: varchar
        description: "The current district or unitary authority."
      - &highway_authority
        name: highway_authority
        data_type: varchar
        description: "The current highway authority."
      - &local_authority_code
        name: local_authority_code
        data_type: varchar
        description: "The ONS code of `local_authority`."
      - &highway_authority_code
        name: highway_authority_code
        data_type: varchar
        description: "The ONS code of `highway_authority`."
      - &is_provisional
        name: is_provisional
        data_type: boolean
        description: '{{ doc("is_provisional") }}'
      - &is_fitted_on_few_forces
        name: is_fitted_on_few_forces
        data_type: boolean
        description: '{{ doc("is_fitted_on_few_forces") }}'
      - &is_shipped_model
        name: is_shipped_model
        data_type: boolean
        description: '{{ doc("is_shipped_model") }}'
      - &is_simulated
        name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'

  - name: vehicle_details
    description: >
      One row per vehicle in the chosen years, with its driver, its probability of being on a work
      journey, and the columns of `collision_details`.
    data_tests:
      - unique_key:
          arguments:
            columns: [collision_index, vehicle_reference]
    columns:
      - {name: collision_index, data_type: varchar, description: '{{ doc("collision_index") }}'}
      - {name: vehicle_reference, data_type: integer, description: '{{ doc("vehicle_reference") }}'}
      - {name: vehicle_type, data_type: varchar, description: "STATS19's label."}
      - name: vehicle_group
        data_type: varchar
        description: "The kind of vehicle, as in `work_estimates`."
      - name: driver_age
        data_type: integer
        description: "The age of the driver or rider, in years."
      - {name: driver_age_band, data_type: varchar, description: "As in `work_estimates`."}
      - {name: driver_sex, data_type: varchar, description: "`Male`, `Female` or `Not known`."}
      - name: driver_deprivation_decile
        data_type: integer
        description: "Of the driver's home area. 1 is the most deprived."
      - {name: journey_purpose, data_type: varchar, description: "As in `work_vehicles`."}
      - name: is_modelled
        data_type: boolean
        description: False if a recorded purpose or a business rule makes the probability 0 or 1.
      - name: work_probability
        data_type: double
        description: "The final probability of a work journey."
      - {name: force_neutral_probability, data_type: double, description: "As in `work_vehicles`."}
      - name: collision_work_probability
        data_type: double
        description: '{{ doc("work_collision_probability") }}'
      - *collision_severity
      - *collision_year
      - *collision_month
      - *collision_date
      - *day_of_week
      - *collision_hour
      - *latitude
      - *longitude
      - *road_class
      - *road_number
      - *road_name
      - *road_type
      - *speed_limit
      - *urban_or_rural
      - *light_conditions
      - *lsoa
      - *police_force
      - *country
      - *police_force_name
      - *local_authority
      - *highway_authority
      - *local_authority_code
      - *highway_authority_code
      - *is_provisional
      - *is_fitted_on_few_forces
      - *is_shipped_model
      - *is_simulated

  - name: casualty_details
    description: >
      One row per casualty in the chosen years, with labelled attributes, home area, both work
      probabilities, and the columns of `collision_details`.
    data_tests:
      - unique_key:
          arguments:
            columns: [collision_index, vehicle_reference, casualty_reference]
    columns:
      - {name: collision_index, data_type: varchar, description: '{{ doc("collision_index") }}'}
      - {name: vehicle_reference, data_type: integer, description: '{{ doc("vehicle_reference") }}'}
      - name: casualty_reference
        data_type: integer
        description: '{{ doc("casualty_reference") }}'
      - name: severity
        data_type: varchar
        description: "`killed`, `serious` or `slight`, as recorded."
      - name: adjusted_ksi_probability
        data_type: double
        description: "The probability of death or serious injury, adjusted by DfT for injury-based reporting. Null in a year whose files lack the adjustment."
      - name: casualty_class
        data_type: varchar
        description: "`Driver or rider`, `Passenger` or `Pedestrian`."
      - {name: road_user, data_type: varchar, description: "As in `work_estimates`."}
      - {name: age, data_type: integer, description: "In years."}
      - {name: age_band, data_type: varchar, description: "As in `work_estimates`."}
      - {name: sex, data_type: varchar, description: "`Male`, `Female` or `Not known`."}
      - name: home_local_authority
        data_type: varchar
        description: "The current authority of the home LSOA, where the file gives one."
      - {name: home_local_authority_code, data_type: varchar, description: "Its ONS code."}
      - name: home_highway_authority_code
        data_type: varchar
        description: "The ONS code of the home's highway authority."
      - {name: home_area_type, data_type: varchar, description: "Urban, small town or rural."}
      - name: deprivation_decile
        data_type: integer
        description: "Of the home area. 1 is the most deprived."
      - name: vehicle_group
        data_type: varchar
        description: "The casualty's own vehicle, or the one that struck a pedestrian."
      - name: vehicle_work_probability
        data_type: double
        description: "The probability that this vehicle was on a work journey."
      - name: collision_work_probability
        data_type: double
        description: '{{ doc("work_collision_probability") }}'
      - *collision_severity
      - *collision_year
      - *collision_month
      - *collision_date
      - *day_of_week
      - *collision_hour
      - *latitude
      - *longitude
      - *road_class
      - *road_number
      - *road_name
      - *road_type
      - *speed_limit
      - *urban_or_rural
      - *light_conditions
      - *lsoa
      - *police_force
      - *country
      - *police_force_name
      - *local_authority
      - *highway_authority
      - *local_authority_code
      - *highway_authority_code
      - *is_provisional
      - *is_fitted_on_few_forces
      - *is_shipped_model
      - *is_simulated
