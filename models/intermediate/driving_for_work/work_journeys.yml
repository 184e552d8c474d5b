models:
  - name: work_journeys
    description: >
      One row per vehicle in the chosen years, with its recorded purpose (section 2) and its
      predictors (Table 5).

unit_tests:
  - name: purposes_follow_table_2_and_any_other_code_is_unknown
    model: work_journeys
    given:
      - {input: ref('work_collision_details'), rows: [{collision_index: a}]}
      - {input: ref('work_journey_purposes')}
      - {input: ref('work_inferred_specifications'), rows: []}
      - {input: ref('work_vehicle_types')}
      - input: ref('stg_vehicles')
        format: csv
        rows: |
          collision_index,vehicle_reference,specification,journey_purpose_code
          a,1,2011,1
          a,2,2011,2
          a,3,2011,3
          a,4,2011,4
          a,5,2011,5
          a,6,2011,6
          a,7,2011,15
          a,8,2024,1
          a,9,2024,2
          a,10,2024,6
          a,11,2024,7
          a,12,2024,8
          a,13,2024,9
          a,14,2024,5
          a,15,2024,
    expect:
      format: csv
      rows: |
        vehicle_reference,recorded_purpose,is_commuting,has_unlisted_purpose
        1,work,false,false
        2,non_work,true,false
        3,non_work,false,false
        4,non_work,false,false
        5,other,false,false
        6,unknown,false,false
        7,unknown,false,false
        8,work,false,false
        9,non_work,true,false
        10,unknown,false,false
        11,non_work,false,false
        12,non_work,false,false
        13,non_work,false,false
        14,unknown,false,true
        15,unknown,false,false

  - name: each_column_has_its_own_missing_code_and_a_new_vehicle_type_is_kept
    model: work_journeys
    given:
      - {input: ref('work_collision_details'), rows: [{collision_index: a}]}
      - {input: ref('work_journey_purposes')}
      - {input: ref('work_inferred_specifications'), rows: []}
      - {input: ref('work_vehicle_types')}
      - input: ref('stg_vehicles')
        format: csv
        rows: |
          collision_index,vehicle_type,sex_of_driver,age_of_driver,towing_and_articulation
          a,9,3,9,9
          a,44,1,,3
    expect:
      format: csv
      rows: |
        vehicle_type,listed_vehicle_type,sex_of_driver,age_of_driver,is_age_missing,towing_and_articulation
        9,9,-1,9,0,-1
        44,-1,1,-1,1,3
