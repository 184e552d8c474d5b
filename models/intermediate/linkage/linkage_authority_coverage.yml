models:
  - name: linkage_authority_coverage
    description: >
      One row per year and current local authority. Where a source covers only part of a police
      force area, it says whether the source covers this authority. Null leaves that to
      `linkage_force_coverage`.

unit_tests:
  - name: one_councils_collisions_cover_no_other_even_with_only_its_residents
    model: linkage_authority_coverage
    given:
      - input: ref('current_authorities')
        rows: &authorities
          - {local_authority_code: a, police_force_area: E1}
          - {local_authority_code: b, police_force_area: E1}
          - {local_authority_code: c, police_force_area: E1}
      - input: ref('national_collisions')
        rows: &national
          - {local_authority_code: a, collisions: 500}
          - {local_authority_code: b, collisions: 500}
          - {local_authority_code: c, collisions: 500}
      - input: ref('linkage_area_counts')
        format: sql
        rows: |
          from (values
            (2017, 'a', 600, 200), (2017, 'b', 40, 0)
          ) as counts (calendar_year, local_authority_code, casualties, admissions)
    expect:
      format: csv
      rows: |
        local_authority_code,has_police_data,has_hospital_data
        a,true,
        b,false,
        c,false,

  - name: one_trusts_admissions_cover_only_where_most_patients_live
    model: linkage_authority_coverage
    given:
      - input: ref('current_authorities')
        rows: *authorities
      - input: ref('national_collisions')
        rows: *national
      - input: ref('linkage_area_counts')
        format: sql
        rows: |
          from (values
            (2017, 'a', 600, 200), (2017, 'b', 600, 60), (2017, 'c', 600, 0)
          ) as counts (calendar_year, local_authority_code, casualties, admissions)
    expect:
      format: csv
      rows: |
        local_authority_code,has_police_data,has_hospital_data
        a,,true
        b,,false
        c,,false

  - name: a_gap_that_chance_explains_splits_no_force
    model: linkage_authority_coverage
    given:
      - input: ref('current_authorities')
        rows: *authorities
      - input: ref('national_collisions')
        rows: *national
      - input: ref('linkage_area_counts')
        format: sql
        rows: |
          from (values
            (2017, 'a', 12, 4), (2017, 'b', 9, 0), (2017, 'c', 0, 3)
          ) as counts (calendar_year, local_authority_code, casualties, admissions)
    expect:
      format: csv
      rows: |
        local_authority_code,has_police_data,has_hospital_data
        a,,
        b,,
        c,,

  - name: a_few_collisions_across_the_boundary_do_not_set_the_admission_rate
    model: linkage_authority_coverage
    given:
      - {input: ref('current_authorities'), rows: *authorities}
      - {input: ref('national_collisions'), rows: *national}
      - input: ref('linkage_area_counts')
        format: sql
        rows: |
          from (values
            (2017, 'a', 600, 200), (2017, 'b', 40, 300), (2017, 'c', 0, 200)
          ) as counts (calendar_year, local_authority_code, casualties, admissions)
    expect:
      format: csv
      rows: |
        local_authority_code,has_police_data,has_hospital_data
        a,true,
        b,false,
        c,false,

  - name: a_city_whose_casualties_live_around_it_splits_no_force
    model: linkage_authority_coverage
    given:
      - {input: ref('current_authorities'), rows: *authorities}
      - {input: ref('national_collisions'), rows: *national}
      - input: ref('linkage_area_counts')
        format: sql
        rows: |
          from (values
            (2017, 'a', 600, 120), (2017, 'b', 400, 400), (2017, 'c', 500, 300)
          ) as counts (calendar_year, local_authority_code, casualties, admissions)
    expect:
      rows: [{has_hospital_data: null}, {has_hospital_data: null}, {has_hospital_data: null}]
