models:
  - name: work_casualties
    description: >
      One row per casualty in the chosen years, with both of the note's measures (section 7.3).
    data_tests:
      - unique_key:
          arguments:
            columns: [collision_index, vehicle_reference, casualty_reference]
    columns:
      - {name: collision_index, data_type: varchar, description: '{{ doc("collision_index") }}'}
      - {name: vehicle_reference, data_type: integer, description: '{{ doc("vehicle_reference") }}'}
      - name: casualty_reference
        data_type: integer
        description: '{{ doc("casualty_reference") }}'
      - {name: collision_year, data_type: integer, description: '{{ doc("collision_year") }}'}
      - {name: police_force, data_type: integer, description: '{{ doc("police_force") }}'}
      - name: casualty_severity
        data_type: integer
        description: "1 killed, 2 seriously injured, 3 slightly injured."
      - name: is_pedestrian
        data_type: boolean
        description: "True for a pedestrian, whose vehicle is the one that struck them."
      - name: vehicle_work_probability
        data_type: double
        description: The probability that the casualty's vehicle was on a work journey.
      - name: collision_work_probability
        data_type: double
        description: '{{ doc("work_collision_probability") }}'
      - {name: is_provisional, data_type: boolean, description: '{{ doc("is_provisional") }}'}
      - name: is_fitted_on_few_forces
        data_type: boolean
        description: '{{ doc("is_fitted_on_few_forces") }}'
      - {name: is_shipped_model, data_type: boolean, description: '{{ doc("is_shipped_model") }}'}
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}

unit_tests:
  - name: a_pedestrian_inherits_the_vehicle_that_struck_them
    model: work_casualties
    given:
      - {input: ref('stats19_source'), rows: []}
      - {input: ref('work_training_summary'), rows: []}
      - {input: ref('work_collisions'), rows: [{collision_index: a, work_probability: 0.85}]}
      - input: ref('work_vehicles')
        rows:
          - {collision_index: a, vehicle_reference: 1, work_probability: 0.5}
          - {collision_index: a, vehicle_reference: 2, work_probability: 0.7}
      - input: ref('stg_casualties')
        rows:
          - {collision_index: a, vehicle_reference: 1, casualty_class: 1}
          - {collision_index: a, vehicle_reference: 2, casualty_class: 3}
    expect:
      rows:
        - {is_pedestrian: false, vehicle_work_probability: 0.5, collision_work_probability: 0.85}
        - {is_pedestrian: true, vehicle_work_probability: 0.7, collision_work_probability: 0.85}
