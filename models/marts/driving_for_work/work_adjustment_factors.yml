models:
  - name: work_adjustment_factors
    description: >
      One row per vehicle group, with the factor of the Other adjustment (Table 6).
    data_tests:
      - unique_key:
          arguments:
            columns: [adjustment_group]
    columns:
      - name: adjustment_group
        data_type: varchar
        description: "`car`, `motorcycle`, `pedal_cycle` or `other`."
      - name: other_vehicles
        data_type: bigint
        description: Vehicles recorded as Other in active force-years.
      - name: unknown_vehicles
        data_type: bigint
        description: Vehicles recorded as unknown in active force-years.
      - name: adjustment_factor
        data_type: double
        description: Other as a share of Other and unknown.
      - name: standard_error
        data_type: double
        description: The factor's binomial standard error.
      - name: origin
        data_type: varchar
        description: >
          `derived` from this input, `saved_model`, `national_model`, or a published version such as
          `dft_2026`.
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}

unit_tests:
  - name: a_factor_is_other_over_other_and_unknown_and_table_6_fills_gaps
    model: work_adjustment_factors
    given: &vehicles
      - {input: ref('stats19_source'), rows: []}
      - {input: ref('work_vehicle_types')}
      - {input: ref('dft_work_adjustment_factors')}
      - input: ref('work_supplied_model')
        format: csv
        rows: |
          part,model_source,adjustment_group,adjustment_factor
          adjustment_factor,saved,pedal_cycle,0.5
      - input: ref('work_harmonised_vehicles')
        format: csv
        rows: |
          listed_vehicle_type,recorded_purpose,has_active_other
          9,other,true
          8,unknown,true
          10,unknown,true
          9,unknown,true
          9,work,true
          9,unknown,false
          19,other,true
          1,other,true
    expect:
      rows:
        - {adjustment_group: car, adjustment_factor: 0.25, origin: derived}
        - {adjustment_group: pedal_cycle, adjustment_factor: 0.5, origin: saved_model}
        - {adjustment_group: motorcycle, adjustment_factor: 0.478, origin: dft_2026}
        - {adjustment_group: other, adjustment_factor: 0.224, origin: dft_2026}

  - name: a_setting_selects_the_published_factors
    model: work_adjustment_factors
    overrides:
      vars: {work_adjustment_factors: dft_2026}
    given: *vehicles
    expect:
      rows:
        - {adjustment_group: car, adjustment_factor: 0.42}
        - {adjustment_group: pedal_cycle, adjustment_factor: 0.398}
        - {adjustment_group: motorcycle, adjustment_factor: 0.478}
        - {adjustment_group: other, adjustment_factor: 0.224}
