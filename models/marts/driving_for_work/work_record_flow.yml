models:
  - name: work_record_flow
    description: >
      One row per year and outcome. Every staged vehicle is counted once.
    data_tests:
      - unique_key:
          arguments:
            columns: [collision_year, outcome]
    columns:
      - {name: collision_year, data_type: integer, description: '{{ doc("collision_year") }}'}
      - name: outcome
        data_type: varchar
        description: "`outside_chosen_years`, or the `basis` in `work_vehicles`."
      - {name: vehicles, data_type: bigint, description: Vehicles with that outcome.}
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}
