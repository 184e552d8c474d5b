models:
  - name: work_model_levels
    description: >
      One row per level of each categorical predictor of the logistic model, with how it is treated
      and how many vehicles that affects.
    data_tests:
      - unique_key:
          arguments:
            columns: [predictor, level]
    columns:
      - {name: predictor, data_type: varchar, description: '{{ doc("work_predictor") }}'}
      - {name: level, data_type: integer, description: "The STATS19 code, or -1 for not known."}
      - {name: label, data_type: varchar, description: The level's name.}
      - name: treatment
        data_type: varchar
        description: >
          `reference` or `fitted`; `always_work` or `never_work` if its training records have one
          outcome; or why it is pooled with the reference: `too_rare`, `unseen`, `collinear` or
          `separated`. A rare or unseen year takes the nearest trained year.
      - {name: training_records, data_type: bigint, description: Training records at this level.}
      - {name: training_work_records, data_type: bigint, description: Those recorded as work.}
      - {name: vehicles, data_type: bigint, description: Vehicles at this level in this input.}
      - name: modelled_vehicles
        data_type: bigint
        description: Those whose final probability comes from the model.
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}
