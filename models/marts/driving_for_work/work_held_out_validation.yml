models:
  - name: work_held_out_validation
    description: >
      One row per model, way of holding records out, and measure. Holding out whole forces or years
      is our addition, and needs at least two of them.
    data_tests:
      - unique_key:
          arguments:
            columns: [model, held_out, measure]
    columns:
      - {name: model, data_type: varchar, description: '{{ doc("work_model") }}'}
      - {name: held_out, data_type: varchar, description: '{{ doc("work_held_out") }}'}
      - {name: measure, data_type: varchar, description: '{{ doc("work_validation_measure") }}'}
      - name: value
        data_type: double
        description: The measure's value. Null where it is undefined.
      - name: is_fitted_on_few_forces
        data_type: boolean
        description: '{{ doc("is_fitted_on_few_forces") }}'
      - {name: is_shipped_model, data_type: boolean, description: '{{ doc("is_shipped_model") }}'}
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}
