models:
  - name: collision_rows
    description: >
      One row per row of a collision file, before overlapping files are merged. `stg_collisions`
      describes the columns.

  - name: vehicle_rows
    description: >
      One row per row of a vehicle file, before overlapping files are merged. `stg_vehicles`
      describes the columns.

  - name: casualty_rows
    description: >
      One row per row of a casualty file, before overlapping files are merged. `stg_casualties`
      describes the columns.

  - name: stats19_source
    description: >
      One row, which says whether the police records are simulated.

unit_tests:
  - name: a_flagged_e_scooter_without_a_type_is_type_33
    model: vehicle_rows
    given:
      - {input: ref('stats19_files'), rows: [{file_id: 1}]}
      - input: ref('base_vehicles')
        rows:
          - {file_id: 1, collision_index: a, escooter_flag: 1}
          - {file_id: 1, collision_index: b, escooter_flag: 1, vehicle_type: 90}
          - {file_id: 1, collision_index: c, escooter_flag: 0}
    expect:
      rows:
        - {collision_index: a, vehicle_type: 33}
        - {collision_index: b, vehicle_type: 90}
        - {collision_index: c, vehicle_type: null}
