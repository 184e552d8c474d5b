models:
  - name: work_recording_quality
    description: >
      One row per force and year, showing how much its estimate of working vehicles depends on its
      own effect in the model. That effect mixes real travel with recording practice: a force that
      seldom records private journeys seems to have more work journeys. Our addition.
    data_tests:
      - unique_key:
          arguments:
            columns: [police_force, collision_year]
            nullable: [police_force]
    columns:
      - {name: police_force, data_type: integer, description: '{{ doc("police_force") }}'}
      - {name: police_force_name, data_type: varchar, description: The force's name.}
      - {name: collision_year, data_type: integer, description: '{{ doc("collision_year") }}'}
      - {name: vehicles, data_type: bigint, description: All vehicles.}
      - {name: unknown_share, data_type: double, description: Unknown as a share of all vehicles.}
      - {name: estimate, data_type: double, description: "Working vehicles, by DfT's method."}
      - {name: force_neutral, data_type: double, description: '{{ doc("work_force_neutral") }}'}
      - name: relative_difference
        data_type: double
        description: "`force_neutral` over `estimate`, less 1."
      - name: has_recording_bias
        data_type: boolean
        description: True if that difference exceeds the setting `work_recording_tolerance`.
      - {name: is_provisional, data_type: boolean, description: '{{ doc("is_provisional") }}'}
      - name: is_fitted_on_few_forces
        data_type: boolean
        description: '{{ doc("is_fitted_on_few_forces") }}'
      - {name: is_shipped_model, data_type: boolean, description: '{{ doc("is_shipped_model") }}'}
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}
