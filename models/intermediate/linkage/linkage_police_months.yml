models:
  - name: linkage_police_months
    description: >
      One row per month that the police files cover, from `linkage_first_year`.

unit_tests:
  - name: a_year_is_covered_from_its_first_month_with_a_collision_to_its_last
    model: linkage_police_months
    given:
      - {input: ref('linkage_settings'), rows: [{linkage_first_year: 2005}]}
      - input: ref('stg_collisions')
        rows:
          - {collision_year: 2004, collision_date: 2004-12-31}
          - {collision_year: 2017, collision_date: 2017-02-20}
          - {collision_year: 2017, collision_date: 2017-04-10}
    expect:
      rows: [{month_start: 2017-02-01}, {month_start: 2017-03-01}, {month_start: 2017-04-01}]
