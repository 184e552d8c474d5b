models:
  - name: work_collisions
    description: >
      One row per collision in the chosen years, with its probability of being work-related (section
      7.2).
    data_tests:
      - unique_key:
          arguments:
            columns: [collision_index]
    columns:
      - {name: collision_index, data_type: varchar, description: '{{ doc("collision_index") }}'}
      - {name: collision_year, data_type: integer, description: '{{ doc("collision_year") }}'}
      - {name: police_force, data_type: integer, description: '{{ doc("police_force") }}'}
      - {name: collision_severity, data_type: integer, description: "1 fatal, 2 serious, 3 slight."}
      - name: work_probability
        data_type: double
        description: '{{ doc("work_collision_probability") }}'
      - {name: is_provisional, data_type: boolean, description: '{{ doc("is_provisional") }}'}
      - name: is_fitted_on_few_forces
        data_type: boolean
        description: '{{ doc("is_fitted_on_few_forces") }}'
      - {name: is_shipped_model, data_type: boolean, description: '{{ doc("is_shipped_model") }}'}
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}

unit_tests:
  - name: a_collision_is_work_related_unless_every_vehicle_is_not
    model: work_collisions
    given:
      - {input: ref('stats19_source'), rows: []}
      - {input: ref('work_training_summary'), rows: []}
      - input: ref('work_collision_details')
        rows:
          - {collision_index: one_certain}
          - {collision_index: two_uncertain}
          - {collision_index: none}
      - input: ref('work_vehicles')
        format: csv
        rows: |
          collision_index,vehicle_reference,work_probability
          one_certain,1,1
          one_certain,2,0.3
          two_uncertain,1,0.5
          two_uncertain,2,0.25
          none,1,0
    expect:
      rows:
        - {collision_index: one_certain, work_probability: 1}
        - {collision_index: two_uncertain, work_probability: 0.625}
        - {collision_index: none, work_probability: 0}
