models:
  - name: linkage_casualties
    description: >
      One row per STATS19 casualty in a year with admissions, prepared for comparison.
      `casualty_row` numbers them in key order, which breaks ties. Holds postcodes.

unit_tests:
  - name: a_death_is_serious_and_a_pedestrian_always_has_another_vehicle
    model: linkage_casualties
    given:
      - {input: ref('icd10_transport_codes'), rows: []}
      - {input: ref('stg_casualty_homes'), rows: []}
      - {input: ref('work_recorded_authorities'), rows: []}
      - {input: ref('authority_grid'), rows: []}
      - {input: ref('police_forces'), rows: []}
      - input: ref('stats19_road_users')
      - input: ref('linkage_admissions')
        rows: [{admission_date: 2018-01-01, is_in_police_dates: true}]
      - input: ref('stg_collisions')
        rows:
          - {collision_index: a, collision_year: 2017, number_of_vehicles: 1}
          - {collision_index: b, collision_year: 2018, number_of_vehicles: 2}
          - {collision_index: c, collision_year: 2019, number_of_vehicles: 2}
      - input: ref('stg_casualties')
        format: csv
        rows: |
          collision_index,casualty_reference,casualty_class,casualty_type,casualty_severity,sex_of_casualty
          b,1,2,10,3,9
          b,2,1,55,2,1
          a,2,1,8,2,2
          a,1,3,0,1,1
          c,1,1,9,2,1
    expect:
      format: csv
      rows: |
        casualty_row,road_user,casualty_class,is_serious,has_other_vehicle,sex
        1,pedestrian,pedestrian,true,true,1
        2,car,driver,true,false,2
        3,van,passenger,false,true,
        4,,driver,true,true,1
