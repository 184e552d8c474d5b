models:
  - name: work_calibration
    description: >
      One row per group of held-out training records, with the work journeys observed and those that
      the chosen model predicted. Our addition.
    data_tests:
      - unique_key:
          arguments:
            columns: [held_out, dimension, category_order]
    columns:
      - {name: held_out, data_type: varchar, description: '{{ doc("work_held_out") }}'}
      - name: dimension
        data_type: varchar
        description: >
          `decile` of probability, `vehicle_type`, `age`, `sex`, `police_force` or `collision_year`.
      - {name: category, data_type: varchar, description: '{{ doc("work_category") }}'}
      - {name: category_order, data_type: integer, description: '{{ doc("work_category_order") }}'}
      - {name: records, data_type: bigint, description: Training records in the group.}
      - {name: observed_work, data_type: bigint, description: Those recorded as work.}
      - name: predicted_work
        data_type: double
        description: The sum of their held-out probabilities.
      - {name: observed_share, data_type: double, description: "`observed_work` over `records`."}
      - {name: predicted_share, data_type: double, description: "`predicted_work` over `records`."}
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}
