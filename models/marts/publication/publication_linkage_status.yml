models:
  - name: publication_linkage_status
    description: >
      One row, with the codes and flags that the export's linkage sections depend on. It holds no
      count.
    constraints: [{type: unique, columns: [linkage_method]}]
    columns:
      - name: linkage_method
        data_type: varchar
        description: '{{ doc("linkage_method") }}'
      - name: published_status
        data_type: varchar
        description: >
          `run`, `partly_run`, `no_admissions`, `no_shared_dates` or `no_postcode_column`.
      - name: learned_status
        data_type: varchar
        description: >
          `fitted`, `loaded`, `no_admissions`, `too_few_records`, `too_few_links`,
          `negative_control_failed` or `weights_miscalibrated`.
      - name: has_admissions_outside_police_area
        data_type: boolean
        description: Whether any home is outside the area of the police files.
      - name: are_home_areas_known
        data_type: boolean
        description: Whether at least half of the homes have a police force area.
      - name: are_stays_known
        data_type: boolean
        description: Whether at most `linkage_unknown_stay_share` of stays are unknown.
      - name: has_adjusted_rates
        data_type: boolean
        description: Whether linkage rates allow for people who crossed the police area's boundary.
      - name: admission_rate_null_reason
        data_type: varchar
        description: "`partial_police_area` if no rate per admission can be given."
      - name: casualty_rate_null_reason
        data_type: varchar
        description: "`partial_hospital_area` if no rate per casualty can be given."
      - name: first_year
        data_type: integer
        description: The first year that both sources cover.
      - name: last_year
        data_type: integer
        description: The last such year.
      - name: clinical_map_version
        data_type: varchar
        description: The version of the map from injury codes to AIS.
      - name: has_non_traffic_links
        data_type: boolean
        description: Whether any link is outside the traffic tables.
      - name: lowest_linked_band
        data_type: varchar
        description: The lowest confidence band that counts as linked.
      - name: has_alerts
        data_type: boolean
        description: Whether `linkage_alerts` has a row.
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
