models:
  - name: work_model_validation
    description: >
      One row per measure of the chosen model's five-fold cross-validation (Tables A1 and A2).
    data_tests:
      - unique_key:
          arguments:
            columns: [measure]
    columns:
      - {name: measure, data_type: varchar, description: '{{ doc("work_validation_measure") }}'}
      - name: value
        data_type: double
        description: The measure's value. Null where it is undefined.
      - {name: model, data_type: varchar, description: '{{ doc("work_model") }}'}
      - {name: held_out, data_type: varchar, description: '{{ doc("work_held_out") }}'}
      - name: is_fitted_on_few_forces
        data_type: boolean
        description: '{{ doc("is_fitted_on_few_forces") }}'
      - {name: is_shipped_model, data_type: boolean, description: '{{ doc("is_shipped_model") }}'}
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}

unit_tests:
  # Of the six work and non-work pairs, four are in order and one is tied.
  - name: measures_match_a_hand_calculation_with_a_tie_at_the_threshold
    model: work_model_validation
    given:
      - {input: ref('stats19_source'), rows: []}
      - {input: ref('work_training_summary'), rows: []}
      - input: ref('work_fold_predictions')
        format: csv
        rows: |
          model,is_work,probability
          logistic,true,1
          logistic,true,0.5
          logistic,true,0.25
          logistic,false,0.5
          logistic,false,0
    expect:
      format: csv
      rows: |
        measure,value
        auc,0.75
        accuracy,0.6
        ppv,0.666666667
        npv,0.5
        brier,0.2125
        records,5
        observed_work,3
        predicted_work,2.25
        observed_non_work,2
        predicted_non_work,2.75
