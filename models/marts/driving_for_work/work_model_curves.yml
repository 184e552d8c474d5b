models:
  - name: work_model_curves
    description: >
      One row per driver age and per hour, with the logistic model's odds of a work journey against
      those at the median age or hour.
    data_tests:
      - unique_key:
          arguments:
            columns: [predictor, value]
    columns:
      - {name: predictor, data_type: varchar, description: '{{ doc("work_predictor") }}'}
      - {name: value, data_type: integer, description: "The age in years, or the hour."}
      - name: odds_ratio
        data_type: double
        description: The odds at this value over those at the median.
      - {name: lower, data_type: double, description: '{{ doc("work_lower") }}'}
      - {name: upper, data_type: double, description: '{{ doc("work_upper") }}'}
      - name: is_fitted_on_few_forces
        data_type: boolean
        description: '{{ doc("is_fitted_on_few_forces") }}'
      - {name: is_shipped_model, data_type: boolean, description: '{{ doc("is_shipped_model") }}'}
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}
