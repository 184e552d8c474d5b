models:
  - name: work_other_use
    description: >
      One row per force and year with 2011-specification records, with whether it actively uses
      Other (section 3.2).

unit_tests:
  - name: active_use_needs_100_other_a_tenth_of_stated_purposes_and_a_year_up_to_2023
    model: work_other_use
    given:
      - input: ref('work_supplied_model')
        rows:
          - {part: force_year, police_force: 6, collision_year: 2020, is_active_user: true}
          - {part: force_year, police_force: 8, collision_year: 2025, is_active_user: true}
      - input: ref('work_force_authorities')
        format: sql
        rows: select 9 as police_force, unnest(['a', 'b']) as local_authority_code
      - input: ref('work_authority_coverage')
        format: csv
        rows: |
          local_authority_code,collision_year,collisions,expected_collisions,is_covered
          a,2020,100,100,true
          b,2020,0,400,false
      - input: ref('work_journeys')
        format: sql
        rows: |
          select *, false as is_specification_inferred
          from (values
            (1, 2020, 2011, 'other', 99),
            (2, 2023, 2011, 'other', 100),
            (3, 2020, 2011, 'other', 100), (3, 2020, 2011, 'work', 900),
            (4, 2020, 2011, 'other', 100), (4, 2020, 2011, 'non_work', 901),
            (5, 2020, 2011, 'other', 100), (5, 2020, 2011, 'unknown', 2000),
            (5, 2020, 2024, 'work', 2000),
            (6, 2020, 2011, 'other', 5),
            (7, 2024, 2011, 'other', 500),
            (8, 2025, 2011, 'other', 500),
            (9, 2020, 2011, 'other', 21)
          ) as counts (police_force, collision_year, specification, recorded_purpose, vehicles),
          range(vehicles)
    expect:
      format: csv
      rows: |
        police_force,is_active_user
        1,false
        2,true
        3,true
        4,false
        5,true
        6,true
        7,false
        8,false
        9,true
