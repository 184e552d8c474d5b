models:
  - name: linkage_outcomes
    description: >
      One row per cohort admission, with its outcome under the published method.

unit_tests:
  - name: every_admission_takes_the_first_outcome_that_applies
    model: linkage_outcomes
    given:
      - input: ref('linkage_area_coverage')
        rows: [{calendar_year: 2017, police_force_area: E2, has_police_data: false}]
      - input: ref('linkage_admissions')
        format: csv
        rows: |
          admission_row,is_in_police_dates,has_postcode_column,age,sex,admission_date,police_force_area
          1,false,false,,,2016-12-31,E2
          2,true,false,,,2017-06-01,E1
          3,true,true,,1,2017-06-01,E1
          4,true,true,30,1,2017-06-01,
          5,true,true,30,1,2017-06-01,E1
          6,true,true,30,1,2017-06-01,E1
          7,true,true,30,1,2017-06-01,E2
          8,true,true,30,1,2017-06-01,E2
      - input: ref('linkage_scored_links')
        format: csv
        rows: |
          admission_row,score,is_accepted,is_linked
          5,5,false,false
          6,7.5,true,false
          7,9,true,true
    expect:
      format: csv
      rows: |
        admission_row,outcome
        1,outside_police_dates
        2,no_postcode_column
        3,missing_age_or_sex
        4,no_candidates
        5,below_threshold
        6,low_confidence
        7,linked
        8,outside_police_area
