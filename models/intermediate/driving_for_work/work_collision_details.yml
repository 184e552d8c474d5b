models:
  - name: work_collision_details
    description: >
      One row per collision in the chosen years, with its predictors and whether it is a CRASH
      record (null where the files cannot tell). `collision_id` numbers collisions in key order,
      which gives later steps a fixed order and an integer join. `unit_id` numbers its geographic unit.

unit_tests:
  - name: near_a_junction_means_the_same_under_both_specifications
    model: work_collision_details
    given:
      - {input: ref('work_years'), rows: [{collision_year: 2024}]}
      - {input: ref('work_recorded_authorities'), rows: []}
      - {input: ref('work_inferred_authorities'), rows: []}
      - {input: ref('current_authorities'), rows: []}
      - input: ref('stg_collisions')
        format: csv
        rows: |
          collision_index,collision_year,junction_detail_historic,junction_detail,road_type
          old_none,2024,0,0,1
          old_roundabout,2024,1,0,6
          old_unknown,2024,99,99,6
          new_none,2024,,0,6
          new_roundabout,2024,,0,1
          new_slip_road,2024,,0,7
          new_crossroads,2024,,16,6
          new_unknown,2024,,99,6
          year_not_chosen,2023,,16,6
    expect:
      format: csv
      rows: |
        collision_index,is_near_junction
        old_none,0
        old_roundabout,1
        old_unknown,-1
        new_none,0
        new_roundabout,1
        new_slip_road,1
        new_crossroads,1
        new_unknown,-1

  - name: crash_is_a_supplied_flag_or_injury_based_reporting_outside_the_met
    model: work_collision_details
    given:
      - {input: ref('work_years'), rows: [{collision_year: 2020}]}
      - {input: ref('work_recorded_authorities'), rows: []}
      - {input: ref('work_inferred_authorities'), rows: []}
      - {input: ref('current_authorities'), rows: []}
      - input: ref('stg_collisions')
        format: csv
        rows: |
          collision_index,collision_year,police_force,collision_injury_based,is_crash_system
          injury_based,2020,46,1,
          not_injury_based,2020,46,0,
          met,2020,1,1,
          flag_wins,2020,46,1,0
          cannot_tell,2020,1,,
    expect:
      format: csv
      rows: |
        collision_index,is_crash_record
        injury_based,true
        not_injury_based,false
        met,false
        flag_wins,false
        cannot_tell,
