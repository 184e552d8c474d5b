models:
  - name: work_authority_coverage
    description: >
      One row per current authority and chosen year, with whether the input covers it, judged
      against its collisions in the national files. Null where collisions with no authority hide the
      answer.

unit_tests:
  - name: an_authority_is_covered_if_it_has_its_collisions_or_is_too_small_to_tell
    model: work_authority_coverage
    given:
      - {input: ref('stats19_source'), rows: []}
      - {input: ref('work_years'), rows: [{collision_year: 2024, months: 6}]}
      - input: ref('police_forces')
        rows:
          - {police_force: 1, police_force_area: whole}
          - {police_force: 2, police_force_area: part}
      - input: ref('current_authorities')
        format: csv
        rows: |
          local_authority_code,police_force_area
          city,whole
          island,whole
          extract,part
          neighbour,part
          village,part
          absent,none
      - input: ref('national_collisions')
        format: csv
        rows: |
          local_authority_code,collision_year,collisions
          city,2024,200
          island,2024,3
          extract,2024,200
          neighbour,2024,200
          village,2024,3
          absent,2024,3
      - input: ref('work_collision_details')
        format: sql
        rows: |
          select 2024 as collision_year, police_force, local_authority_code
          from (values (1, 'city', 90), (2, 'extract', 90), (2, 'neighbour', 2))
            as counts (police_force, local_authority_code, collisions), range(collisions)
    expect:
      format: csv
      rows: |
        local_authority_code,is_covered
        city,true
        island,true
        extract,true
        neighbour,false
        village,false
        absent,false
