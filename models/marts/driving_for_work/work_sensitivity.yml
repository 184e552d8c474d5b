models:
  - name: work_sensitivity
    description: >
      One row per measure, severity, area and year, showing the estimate if unknown journeys had
      other odds of being for work than the model gives them. Our addition.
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
      - {name: records, data_type: double, description: '{{ doc("work_records") }}'}
      - name: minimum
        data_type: double
        description: The count if no modelled journey was for work.
      - {name: odds_halved, data_type: double, description: The estimate at half the modelled odds.}
      - name: odds_two_thirds
        data_type: double
        description: The estimate at two thirds of the modelled odds.
      - {name: estimate, data_type: double, description: '{{ doc("work_estimate") }}'}
      - name: odds_one_and_a_half
        data_type: double
        description: The estimate at one and a half times the modelled odds.
      - name: odds_doubled
        data_type: double
        description: The estimate at twice the modelled odds.
      - name: maximum
        data_type: double
        description: The count if every modelled journey was for work.
      - {name: force_neutral, data_type: double, description: '{{ doc("work_force_neutral") }}'}
      - {name: is_provisional, data_type: boolean, description: '{{ doc("is_provisional") }}'}
      - name: is_fitted_on_few_forces
        data_type: boolean
        description: '{{ doc("is_fitted_on_few_forces") }}'
      - {name: is_shipped_model, data_type: boolean, description: '{{ doc("is_shipped_model") }}'}
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}
