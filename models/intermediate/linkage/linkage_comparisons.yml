models:
  - name: linkage_comparisons
    description: >
      The note's comparisons, in plain SQL: one row per best pair, with its differences in years,
      days, postcode edits and miles, and its agreements. Null means not compared.

unit_tests:
  - name: a_hospital_pedestrian_is_not_compared_on_class
    model: linkage_comparisons
    given:
      - input: ref('linkage_best_pairs')
        rows: [{admission_row: 1, casualty_row: 1}, {admission_row: 2, casualty_row: 1}]
      - input: ref('linkage_admissions')
        format: csv
        rows: |
          admission_row,admission_date,age,casualty_class,road_user,postcode
          1,2017-06-02,30,pedestrian,pedestrian,AB12CD
          2,2017-06-01,33,driver,car,
      - input: ref('linkage_casualties')
        format: csv
        rows: |
          casualty_row,collision_date,age,casualty_class,road_user,postcode
          1,2017-06-01,31,pedestrian,pedestrian,AB12DC
    expect:
      format: csv
      rows: |
        age_difference,days_to_admission,class_agrees,type_agrees,postcode_edits
        -1,1,,true,2
        2,0,false,false,
