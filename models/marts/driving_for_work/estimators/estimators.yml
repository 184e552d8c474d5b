models:
  - name: estimate_work_vehicles
    description: >
      A table macro, stored in the database, with one row per `category` of the vehicles in
      `relation`: how many were on a work journey, with a 95% confidence interval.
    config: &table_macro
      materialized: table_function
      contract: {enforced: false}
      persist_docs: {relation: false, columns: false}

  - name: estimate_work_collisions
    description: >
      The same for collisions. If `vehicles` names a relation, only its vehicles can make a collision
      work-related.
    config: *table_macro

  - name: estimate_work_casualties
    description: >
      The same for casualties. `by_vehicle` counts those whose own vehicle was working, and
      `adjusted_ksi` counts each by their adjusted probability of death or serious injury.
    config: *table_macro

  - name: work_error_loadings
    description: >
      One row per level of a predictor and independent component of the model's error. The table
      macros `estimate_work_*` take their model variances from it.
    data_tests:
      - unique_key:
          arguments:
            columns: [predictor, level, component_number]
    columns:
      - name: predictor
        data_type: varchar
        description: "A predictor, or `listed_vehicle_type` for the adjustment factors."
      - {name: level, data_type: integer, description: "Its code."}
      - name: component_number
        data_type: integer
        description: "A component, with unit variance."
      - name: loading
        data_type: double
        description: "The component's effect on the log odds, or on the adjustment factor."
