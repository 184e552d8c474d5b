models:
  - name: work_inferred_specifications
    description: >
      One row per collision whose file does not show its specification, with the one that its force
      was using in that month.

unit_tests:
  - name: a_specification_comes_from_the_collision_the_national_files_or_the_forces_codes
    model: work_inferred_specifications
    given:
      - {input: ref('stats19_source'), rows: []}
      - input: ref('national_specifications')
        rows:
          - {police_force: 1, month_start: 2024-01-01, has_known_purpose: false, share_under_2024: 0}
          - {police_force: 1, month_start: 2024-02-01, has_known_purpose: false, share_under_2024: 1}
          - {police_force: 2, month_start: 2025-12-01, has_known_purpose: false, share_under_2024: 0}
      - input: ref('work_collision_details')
        format: csv
        rows: |
          collision_index,police_force,collision_year,collision_month
          before_2024,1,2023,12
          not_yet,1,2024,1
          switched,1,2024,2
          still_old,2,2026,1
          has_new_code,2,2026,2
          after_new_code,2,2026,3
      - input: ref('stg_vehicles')
        format: csv
        rows: |
          collision_index,specification,journey_purpose_code
          before_2024,,7
          not_yet,,6
          switched,,6
          still_old,,6
          has_new_code,,6
          has_new_code,2024,9
          after_new_code,,6
    expect:
      format: csv
      rows: |
        collision_index,specification
        before_2024,2011
        not_yet,2011
        switched,2024
        still_old,2011
        has_new_code,2024
        after_new_code,2024
