models:
  - name: work_purpose_by_year
    description: >
      One row per year, with recorded journey purpose (Table 1).
    data_tests:
      - unique_key:
          arguments:
            columns: [collision_year]
    columns:
      - {name: collision_year, data_type: integer, description: '{{ doc("collision_year") }}'}
      - {name: vehicles, data_type: bigint, description: All vehicles.}
      - {name: work_vehicles, data_type: bigint, description: '{{ doc("work_vehicles_recorded") }}'}
      - name: non_work_vehicles
        data_type: bigint
        description: '{{ doc("work_non_work_vehicles") }}'
      - name: unknown_vehicles
        data_type: bigint
        description: '{{ doc("work_unknown_vehicles") }}'
      - {name: unknown_share, data_type: double, description: Unknown as a share of all vehicles.}
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}
