models:
  - name: work_vehicles
    description: >
      One row per vehicle in the chosen years, with its probability of being on a work journey
      (section 7.1 of DfT's note). Sum `work_probability` for an estimate.
    data_tests:
      - unique_key:
          arguments:
            columns: [collision_index, vehicle_reference]
    columns:
      - {name: collision_index, data_type: varchar, description: '{{ doc("collision_index") }}'}
      - {name: vehicle_reference, data_type: integer, description: '{{ doc("vehicle_reference") }}'}
      - {name: collision_year, data_type: integer, description: '{{ doc("collision_year") }}'}
      - {name: police_force, data_type: integer, description: '{{ doc("police_force") }}'}
      - name: vehicle_group
        data_type: varchar
        description: "The kind of vehicle, as in `work_estimates`."
      - name: journey_purpose
        data_type: varchar
        description: "`work`, `non_work` or `unknown`: harmonised, before business rules."
      - name: is_training_record
        data_type: boolean
        description: Whether the vehicle meets the note's conditions for the training set.
      - name: basis
        data_type: varchar
        description: >
          What set `work_probability`: `recorded`, `business_rule`, `model`, or `adjusted_model`
          (the model and the Other adjustment).
      - name: model_probability
        data_type: double
        description: >
          The model's probability of a work journey. Given for every vehicle, used only for unknown
          purposes.
      - name: adjustment_factor
        data_type: double
        description: "The Other adjustment factor that was applied, or 0."
      - name: work_probability
        data_type: double
        description: The final probability of a work journey.
      - name: force_neutral_probability
        data_type: double
        description: The same if the vehicle's force had the national average effect. Our addition.
      - {name: is_provisional, data_type: boolean, description: '{{ doc("is_provisional") }}'}
      - name: is_fitted_on_few_forces
        data_type: boolean
        description: '{{ doc("is_fitted_on_few_forces") }}'
      - {name: is_shipped_model, data_type: boolean, description: '{{ doc("is_shipped_model") }}'}
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}
