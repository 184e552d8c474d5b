models:
  - name: work_harmonised_vehicles
    description: >
      One row per vehicle, with Other resolved (section 3.3) and whether it is a training record
      (section 4).

unit_tests:
  - name: training_under_2011_needs_a_known_purpose_crash_and_active_use_of_other
    model: work_harmonised_vehicles
    given:
      - input: ref('work_other_use')
        rows:
          - {police_force: 46, collision_year: 2023, is_active_user: true, is_other_merged: false}
          - {police_force: 47, collision_year: 2023, is_active_user: true, is_other_merged: true}
          - {police_force: 13, collision_year: 2023, is_active_user: false}
      - input: ref('work_journeys')
        format: csv
        rows: |
          collision_id,police_force,collision_year,specification,recorded_purpose,is_crash_record
          1,46,2023,2011,other,true
          2,46,2023,2011,other,false
          3,46,2023,2011,work,
          4,46,2023,2011,unknown,true
          5,47,2023,2011,work,true
          6,13,2023,2011,other,true
          7,13,2023,2011,work,true
          8,13,2023,2024,work,false
          9,13,2024,2024,unknown,true
    expect:
      format: csv
      rows: |
        collision_id,journey_purpose,is_training_record
        1,non_work,true
        2,non_work,false
        3,work,true
        4,unknown,false
        5,work,false
        6,unknown,false
        7,work,false
        8,work,true
        9,unknown,false
