models:
  - name: work_model_knots
    description: >
      One row per knot of the age and hour splines, and per median that stands in for a missing
      value.
    data_tests:
      - unique_key:
          arguments:
            columns: [predictor, kind, knot_number]
            nullable: [knot_number]
    columns:
      - {name: predictor, data_type: varchar, description: '{{ doc("work_predictor") }}'}
      - {name: kind, data_type: varchar, description: "`knot` or `median`."}
      - {name: knot_number, data_type: integer, description: "The knot's index, from 1."}
      - {name: value, data_type: double, description: "The age in years, or the hour."}
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}
