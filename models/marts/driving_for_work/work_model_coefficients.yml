models:
  - name: work_model_coefficients
    description: >
      One row per coefficient of the logistic model, with odds ratios for the levels of categorical
      predictors.
    data_tests:
      - unique_key:
          arguments:
            columns: [predictor, level]
    columns:
      - {name: predictor, data_type: varchar, description: '{{ doc("work_predictor") }}'}
      - name: level
        data_type: integer
        description: "The STATS19 code, or the number of a spline term (1 is linear)."
      - {name: label, data_type: varchar, description: The term's name.}
      - name: reference_label
        data_type: varchar
        description: The level that the odds ratio compares with.
      - name: coefficient
        data_type: double
        description: >
          The effect on the log odds of a work journey. Plus or minus 30 stands for infinity.
      - {name: standard_error, data_type: double, description: The coefficient's standard error.}
      - name: odds_ratio
        data_type: double
        description: The odds of work at this level over those at the reference.
      - {name: lower, data_type: double, description: '{{ doc("work_lower") }}'}
      - {name: upper, data_type: double, description: '{{ doc("work_upper") }}'}
      - name: is_fitted_on_few_forces
        data_type: boolean
        description: '{{ doc("is_fitted_on_few_forces") }}'
      - {name: is_shipped_model, data_type: boolean, description: '{{ doc("is_shipped_model") }}'}
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}
