models:
  - name: linkage_candidate_pairs
    description: >
      The note's blocking and scoring: one row per candidate pair, with its overall score in
      hundredths. A pair has the same sex, ages within two years, and an admission on the day of the
      collision or the next. The pairs are streamed and never stored.

# A block key is day * 1024 + 512 if female + age: 10270 is day 10, male, 30.
unit_tests:
  - name: candidates_share_sex_and_are_within_two_years_and_one_day
    model: linkage_candidate_pairs
    overrides:
      macros: &weights
        get_weights:
          age: {within: [[0, 129]], beyond: -491}
          date: {within: [[0, 84], [1, 20]], beyond: -504}
          class: {agree: 53, disagree: -277, not_compared: 0}
          type: {agree: 193, disagree: -391, not_compared: 0}
          severity: {agree: 217, disagree: -300, not_compared: 0}
          other_vehicle: {agree: 71, disagree: -217, not_compared: 0}
          postcode: {within: [[0, 964], [2, 797]], beyond: -274, not_compared: 0}
          distance: {within: [[2, 845], [10, 613]], beyond: 174, not_compared: 0}
          threshold: {with_postcode: 700, without_postcode: 600}
    given:
      - {input: ref('linkage_level_weights'), rows: []}
      - input: ref('linkage_casualties')
        rows: [{casualty_row: 1, block_key: 10270, has_postcode: false}]
      - input: ref('linkage_admissions')
        format: csv
        rows: |
          admission_row,block_key,is_comparable
          1,10270,true
          2,10272,true
          3,10268,true
          4,11294,true
          5,10273,true
          6,10267,true
          7,12318,true
          8,9246,true
          9,10782,true
          10,10270,false
    expect:
      rows:
        - {admission_row: 1, score: 213}
        - {admission_row: 2, score: -407}
        - {admission_row: 3, score: -407}
        - {admission_row: 4, score: 149}

  - name: the_comparisons_can_total_exactly_seven
    description: 1.29 + 0.84 - 2.77 + 1.93 + 2.17 - 2.17 - 2.74 + 8.45
    model: linkage_candidate_pairs
    overrides:
      macros: *weights
      vars: {linkage_distance_with_postcode: true}
    given:
      - {input: ref('linkage_level_weights'), rows: []}
      - input: ref('linkage_admissions')
        format: csv
        rows: |
          admission_row,is_comparable,block_key,compared_class_code,road_user_code,has_other_vehicle,postcode,postcode_mask,x,y,z
          1,true,10270,1,1,true,AB12CD,0,0.5,0,0
      - input: ref('linkage_casualties')
        format: csv
        rows: |
          casualty_row,block_key,class_code,road_user_code,has_other_vehicle,is_serious,has_postcode,postcode,postcode_mask,x,y,z
          1,10270,2,1,false,true,true,AB19XY,0,0.5,0,0
    expect:
      rows: [{score: 700}]
