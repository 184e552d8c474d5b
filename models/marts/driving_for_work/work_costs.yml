models:
  - name: work_costs
    description: >
      One row per area, year and collision severity, with the value of preventing its work-related
      collisions, from DfT's table RAS4001. Our addition.
    data_tests:
      - unique_key:
          arguments:
            columns: [area_type, area, collision_year, severity]
    columns:
      - {name: area_type, data_type: varchar, description: '{{ doc("work_area_type") }}'}
      - {name: area, data_type: varchar, description: '{{ doc("work_area") }}'}
      - {name: area_code, data_type: varchar, description: '{{ doc("work_area_code") }}'}
      - {name: collision_year, data_type: integer, description: '{{ doc("collision_year") }}'}
      - name: severity
        data_type: varchar
        description: "`killed`, `serious`, `slight`, `ksi` or `all`: that of the collision, as recorded."
      - name: estimate
        data_type: double
        description: "In pounds, at the prices of `price_year`."
      - {name: lower, data_type: double, description: '{{ doc("work_lower") }}'}
      - {name: upper, data_type: double, description: '{{ doc("work_upper") }}'}
      - name: all_collisions_cost
        data_type: double
        description: "The same value for every collision, work-related or not."
      - name: price_year
        data_type: integer
        description: "The year itself, or the last one with published values."
      - {name: has_recording_bias, data_type: boolean, description: "As in `work_estimates`."}
      - {name: has_part_year, data_type: boolean, description: "As in `work_estimates`."}
      - {name: is_provisional, data_type: boolean, description: '{{ doc("is_provisional") }}'}
      - name: is_fitted_on_few_forces
        data_type: boolean
        description: '{{ doc("is_fitted_on_few_forces") }}'
      - {name: is_shipped_model, data_type: boolean, description: '{{ doc("is_shipped_model") }}'}
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}
