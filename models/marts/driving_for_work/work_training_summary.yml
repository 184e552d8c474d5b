models:
  - name: work_training_summary
    description: >
      One row, describing the records that the model was fitted on (Table 4). For a saved or
      shipped model these are the records of the build that fitted it.
    data_tests:
      - unique_key:
          arguments:
            columns: [model_source]
    columns:
      - {name: training_records, data_type: bigint, description: Vehicles in the training set.}
      - {name: work_journeys, data_type: bigint, description: Those recorded as work.}
      - {name: non_work_journeys, data_type: bigint, description: Those recorded as non-work.}
      - {name: first_year, data_type: integer, description: The earliest year in the training set.}
      - {name: last_year, data_type: integer, description: The latest year in the training set.}
      - name: model_source
        data_type: varchar
        description: >
          `input` (fitted in this build), `national` (the shipped model) or `saved`
          (`work_model_file`).
      - name: records_without_crash_check
        data_type: bigint
        description: >
          Training records that the files cannot identify as CRASH records or not, and for which
          that condition was skipped. Null unless the model was fitted in this build.
      - name: police_forces
        data_type: bigint
        description: Forces with enough training records for an effect of their own.
      - name: is_fitted_on_few_forces
        data_type: boolean
        description: '{{ doc("is_fitted_on_few_forces") }}'
      - name: is_saved_model
        data_type: boolean
        description: True if the model was read from `work_model_file`.
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}
