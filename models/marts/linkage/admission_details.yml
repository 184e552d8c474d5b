models:
  - name: admission_details
    description: >
      One row per cohort admission, with the patient, the stay, the clinical severity and, where the
      selected method linked it, the police casualty and collision. It is record-level data, with no
      postcode, LSOA, day of admission or person identifier. Filter on `is_in_rates` to count as the
      linkage rates do.
    data_tests:
      - unique_key:
          arguments: {columns: [admission_id]}
    columns:
      - name: admission_id
        data_type: varchar
        description: '{{ doc("admission_id") }}'
      - name: admission_year
        data_type: integer
        description: '{{ doc("admission_year") }}'
      - name: admission_month
        data_type: integer
        description: The month of the admission, from 1 to 12.
      - name: age_band
        data_type: varchar
        description: The age band of `linkage_rates`, such as `16_to_24`, or `unknown`.
      - name: sex
        data_type: varchar
        description: >
          `male`, `female` or `unknown`.
      - name: home_area
        data_type: varchar
        description: The name of the police force area of the patient's home.
      - name: home_area_code
        data_type: varchar
        description: That area's ONS code.
      - name: home_authority_code
        data_type: varchar
        description: The ONS code of the home's local authority.
      - name: imd_decile
        data_type: integer
        description: The home's decile of the Index of Multiple Deprivation; 1 is the most deprived.
      - name: traffic_status
        data_type: varchar
        description: Whether the cause code is for a `traffic` collision, as in `admission_links`.
      - name: road_user
        data_type: varchar
        description: '{{ doc("road_user") }}'
      - name: casualty_class
        data_type: varchar
        description: >
          `driver`, `passenger` or `pedestrian`, from the hospital record.
      - name: counterpart
        data_type: varchar
        description: What the patient collided with, as in `admission_links`.
      - name: length_of_stay_days
        data_type: integer
        description: Nights in hospital; null if the spell has no recorded discharge.
      - name: has_died
        data_type: boolean
        description: Whether the spell ended in death; null if the record does not say.
      - name: injury_codes
        data_type: varchar[]
        description: >
          The spell's distinct codes in S00 to T14, which `injury_scores` scores. An open fracture
          has the fifth character 1. Null if the record has no diagnoses.
      - name: mais_group
        data_type: varchar
        description: >
          `no_injury_code`, `1_to_2`, `3_or_more` or `indeterminate`.
      - name: mais
        data_type: integer
        description: >
          The approximate maximum AIS of the spell's scored injuries. Null if it has no injury code,
          or if `is_mais3_plus` is null.
      - name: mais_low
        data_type: integer
        description: >
          `mais` on the map's low values.
      - name: mais_high
        data_type: integer
        description: >
          `mais` on the map's high values. Null if any injury is unscored.
      - name: is_mais3_plus
        data_type: boolean
        description: >
          Whether an injury has AIS 3 or more. Null (indeterminate) if the record has no diagnoses,
          or has an unscored injury and no scored one of 3 or more.
      - name: is_mais3_plus_low
        data_type: boolean
        description: >
          The same on the map's low values, with unscored injuries below 3. Null if the record has
          no diagnoses.
      - name: is_mais3_plus_high
        data_type: boolean
        description: >
          The same on the map's high values, with unscored injuries at 3 or more. Null if the record
          has no diagnoses.
      - name: extra_columns
        data_type: map(varchar, varchar)
        description: The columns named in `admission_extra_columns`, as text, by name.
      - name: is_in_rates
        data_type: boolean
        description: >
          True for a traffic admission in the months and areas that the police files cover, or
          linked from another area.
      - name: is_linked
        data_type: boolean
        description: True if the selected method counts the admission as linked.
      - name: confidence_band
        data_type: varchar
        description: '{{ doc("confidence_band") }}'
      - name: band_order
        data_type: integer
        description: The rank of that band, from 1 (`worst`) to 5 (`best`).
      - name: collision_index
        data_type: varchar
        description: >
          The linked casualty's collision. This and the police columns below are null unless
          `is_linked`.
      - name: vehicle_reference
        data_type: integer
        description: '{{ doc("vehicle_reference") }}'
      - name: casualty_reference
        data_type: integer
        description: '{{ doc("casualty_reference") }}'
      - name: police_severity
        data_type: varchar
        description: >
          `fatal`, `serious` or `slight`, as recorded, with no adjustment.
      - name: police_road_user
        data_type: varchar
        description: The road user group in the police record.
      - name: police_casualty_class
        data_type: varchar
        description: The casualty class in the police record.
      - name: police_force
        data_type: integer
        description: '{{ doc("police_force") }}'
      - name: is_injury_based
        data_type: boolean
        description: Whether the force used injury-based reporting; null if the files do not say.
      - name: collision_hour
        data_type: integer
        description: The hour of the collision, from 0 to 23.
      - name: number_of_vehicles
        data_type: integer
        description: Vehicles in the collision.
      - name: speed_limit
        data_type: integer
        description: The speed limit, in miles an hour.
      - name: first_road_class
        data_type: varchar
        description: DfT's label for the class of the road.
      - name: road_type
        data_type: varchar
        description: DfT's label for the type of the road.
      - name: urban_or_rural_area
        data_type: varchar
        description: DfT's label for the location of the collision.
      - name: collision_work_probability
        data_type: double
        description: >
          The probability that someone in the collision was driving for work; null in years that
          `work_casualties` does not cover.
      - name: vehicle_work_probability
        data_type: double
        description: The same for the casualty's own vehicle, or the one that struck a pedestrian.
      - name: clinical_map_version
        data_type: varchar
        description: '{{ doc("clinical_map_version") }}'
      - name: linkage_method
        data_type: varchar
        description: '{{ doc("linkage_method") }}'
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
