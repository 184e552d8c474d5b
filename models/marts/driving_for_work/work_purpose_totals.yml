models:
  - name: work_purpose_totals
    description: >
      One row per harmonised journey purpose, over all the chosen years (Table 3).
    data_tests:
      - unique_key:
          arguments:
            columns: [journey_purpose]
    columns:
      - {name: journey_purpose, data_type: varchar, description: "`work`, `non_work` or `unknown`."}
      - name: vehicles
        data_type: bigint
        description: "Vehicles with that purpose, before business rules."
      - {name: share, data_type: double, description: Their share of all vehicles.}
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}
