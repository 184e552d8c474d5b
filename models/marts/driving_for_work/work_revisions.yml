models:
  - name: work_revisions
    description: >
      One row per area, year and severity that both this build and `report_previous_database`
      estimate, for casualties in work-related collisions. `previous_estimate` and the two changes
      add up exactly to `estimate`. Empty without that setting.
    data_tests:
      - unique_key:
          arguments:
            columns: [area_type, area, collision_year, severity]
    columns:
      - {name: area_type, data_type: varchar, description: '{{ doc("work_area_type") }}'}
      - {name: area, data_type: varchar, description: '{{ doc("work_area") }}'}
      - {name: area_code, data_type: varchar, description: '{{ doc("work_area_code") }}'}
      - {name: collision_year, data_type: integer, description: '{{ doc("collision_year") }}'}
      - {name: severity, data_type: varchar, description: '{{ doc("work_severity") }}'}
      - name: previous_estimate
        data_type: "decimal(17, 8)"
        description: "The estimate in the previous database."
      - name: data_change
        data_type: "decimal(18, 8)"
        description: "The effect of records that were added, removed or corrected."
      - name: model_change
        data_type: "decimal(18, 8)"
        description: "The effect of the refitted model, factors and rules on the other records."
      - {name: estimate, data_type: "decimal(17, 8)", description: '{{ doc("work_estimate") }}'}
      - {name: is_provisional, data_type: boolean, description: '{{ doc("is_provisional") }}'}
      - name: is_fitted_on_few_forces
        data_type: boolean
        description: '{{ doc("is_fitted_on_few_forces") }}'
      - {name: is_shipped_model, data_type: boolean, description: '{{ doc("is_shipped_model") }}'}
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}
