models:
  - name: work_casualty_dimensions
    description: >
      One row per casualty, with their categories (`by_`) and their adjusted probability of a serious
      injury, which is 0 for a death.

unit_tests:
  - name: a_death_is_never_adjusted_and_a_year_without_adjustments_gets_none
    model: work_casualty_dimensions
    given:
      - {input: ref('work_categories'), rows: []}
      - input: ref('work_collision_details')
        rows:
          - {collision_index: a, collision_year: 2024}
          - {collision_index: b, collision_year: 2025}
      - {input: ref('lsoa_authorities'), rows: []}
      - {input: ref('current_authorities'), rows: []}
      - input: ref('stg_casualties')
        format: csv
        rows: |
          collision_index,vehicle_reference,casualty_reference,casualty_severity,casualty_adjusted_severity_serious
          a,1,1,1,1
          a,1,2,3,0.25
          b,1,3,2,
          b,1,4,3,0.25
    expect:
      rows:
        - {casualty_reference: 1, adjusted_serious: 0}
        - {casualty_reference: 2, adjusted_serious: 0.25}
        - {casualty_reference: 3, adjusted_serious: null}
        - {casualty_reference: 4, adjusted_serious: null}
