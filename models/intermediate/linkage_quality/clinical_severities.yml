models:
  - name: clinical_severities
    description: >
      One row per cohort admission, with its maximum AIS (MAIS) on the map's central, low and high
      values. `admission_details` describes the columns.

unit_tests:
  - name: an_unscored_injury_is_indeterminate_unless_another_injury_is_3_or_more
    model: clinical_severities
    given:
      - input: ref('injury_scores')
        format: csv
        rows: |
          injury_code,ais,ais_low,ais_high
          S000,1,1,1
          S224,2,2,4
          S062,3,1,5
          S720,3,3,3
          T07,,,
      - input: ref('linkage_admissions')
        format: sql
        rows: |
          from (values
              (1, ['S000']), (2, ['S000', 'S224']), (3, ['S062']), (4, ['S000', 'T07']),
              (5, ['S720', 'T07']), (6, []), (7, null)
          ) as admissions (admission_row, injury_codes)
    expect:
      format: csv
      rows: |
        admission_row,mais_group,mais,mais_low,mais_high,is_mais3_plus,is_mais3_plus_low,is_mais3_plus_high
        1,1_to_2,1,1,1,false,false,false
        2,1_to_2,2,2,4,false,false,true
        3,3_or_more,3,1,5,true,false,true
        4,indeterminate,,,,,false,true
        5,3_or_more,3,3,,true,true,true
        6,no_injury_code,,,,false,false,false
        7,indeterminate,,,,,,
