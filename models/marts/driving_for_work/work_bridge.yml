models:
  - name: work_bridge
    description: >
      One row per measure, severity, area and year, decomposing the estimate by step of the method.
      `recorded` and the three steps add up exactly to `estimate`.
    data_tests:
      - unique_key:
          arguments:
            columns: [measure, severity, area_type, area, period]
    columns:
      - {name: measure, data_type: varchar, description: '{{ doc("work_measure") }}'}
      - {name: severity, data_type: varchar, description: '{{ doc("work_severity") }}'}
      - {name: area_type, data_type: varchar, description: '{{ doc("work_area_type") }}'}
      - {name: area, data_type: varchar, description: '{{ doc("work_area") }}'}
      - {name: area_code, data_type: varchar, description: '{{ doc("work_area_code") }}'}
      - {name: collision_year, data_type: integer, description: '{{ doc("work_year") }}'}
      - {name: period, data_type: varchar, description: '{{ doc("work_period") }}'}
      - name: recorded
        data_type: decimal(17, 8)
        description: The count from journeys recorded as work.
      - name: business_rules_step
        data_type: decimal(18, 8)
        description: What the business rules add.
      - name: old_method
        data_type: decimal(17, 8)
        description: "Recorded purpose with business rules alone: DfT's earlier method."
      - name: model_step
        data_type: decimal(18, 8)
        description: What modelling the unknown journeys adds.
      - name: other_adjustment_step
        data_type: decimal(18, 8)
        description: What the Other adjustment takes away.
      - {name: estimate, data_type: "decimal(17, 8)", description: '{{ doc("work_estimate") }}'}
      - {name: is_provisional, data_type: boolean, description: '{{ doc("is_provisional") }}'}
      - name: is_fitted_on_few_forces
        data_type: boolean
        description: '{{ doc("is_fitted_on_few_forces") }}'
      - {name: is_shipped_model, data_type: boolean, description: '{{ doc("is_shipped_model") }}'}
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}
