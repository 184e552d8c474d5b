models:
  - name: linkage_scored_links
    description: >
      The note's weights, thresholds and confidence bands, in plain SQL: one row per admission with
      a candidate, with its best pair's score comparison by comparison. A data test checks that each
      total equals the kernel's.

unit_tests:
  - name: each_comparison_takes_its_published_weight
    model: linkage_scored_links
    given:
      - &weights
        input: ref('linkage_level_weights')
        format: csv
        rows: |
          part,level,above,up_to,weight
          age,within,-1,0,1.29
          age,beyond,0,infinity,-4.91
          date,within,-1,0,0.84
          date,within,0,1,0.20
          date,beyond,1,infinity,-5.04
          class,agree,,,0.53
          class,disagree,,,-2.77
          class,not_compared,,,0
          type,agree,,,1.93
          type,disagree,,,-3.91
          type,not_compared,,,0
          severity,agree,,,2.17
          severity,disagree,,,-3.00
          severity,not_compared,,,0
          other_vehicle,agree,,,0.71
          other_vehicle,disagree,,,-2.17
          other_vehicle,not_compared,,,0
          postcode,within,-1,0,9.64
          postcode,within,0,2,7.97
          postcode,beyond,2,infinity,-2.74
          postcode,not_compared,,,0
          distance,within,-1,2,8.45
          distance,within,2,10,6.13
          distance,within,10,50,1.74
          distance,within,50,100,-2.14
          distance,beyond,100,infinity,-3.84
          distance,not_compared,,,0
          threshold,with_postcode,,,7
          threshold,without_postcode,,,6
      - input: ref('linkage_bands')
      - input: ref('linkage_comparisons')
        format: csv
        rows: |
          age_difference,days_to_admission,class_agrees,type_agrees,severity_agrees,other_vehicle_agrees,postcode_edits
          0,0,true,true,true,true,0
          -1,1,false,false,false,false,1
          0,2,,,,,2
          0,0,true,true,true,true,3
          0,0,,,true,,
    expect:
      format: csv
      rows: |
        age_score,date_score,class_score,type_score,severity_score,other_vehicle_score,postcode_score,score
        1.29,0.84,0.53,1.93,2.17,0.71,9.64,17.11
        -4.91,0.20,-2.77,-3.91,-3.00,-2.17,7.97,-8.59
        1.29,-5.04,0,0,0,0,7.97,4.22
        1.29,0.84,0.53,1.93,2.17,0.71,-2.74,4.73
        1.29,0.84,0,0,2.17,0,0,4.30

  - name: a_distance_of_exactly_2_10_50_or_100_miles_is_in_the_nearer_level
    model: linkage_scored_links
    given:
      - *weights
      - input: ref('linkage_bands')
      - input: ref('linkage_comparisons')
        format: csv
        rows: |
          casualty_row,distance_miles,has_police_postcode
          1,2,false
          2,2.000001,false
          3,10,false
          4,10.000001,false
          5,50,false
          6,50.000001,false
          7,100,false
          8,100.000001,false
          9,,false
          10,1,true
    expect:
      rows:
        - {casualty_row: 1, distance_score: 8.45}
        - {casualty_row: 2, distance_score: 6.13}
        - {casualty_row: 3, distance_score: 6.13}
        - {casualty_row: 4, distance_score: 1.74}
        - {casualty_row: 5, distance_score: 1.74}
        - {casualty_row: 6, distance_score: -2.14}
        - {casualty_row: 7, distance_score: -2.14}
        - {casualty_row: 8, distance_score: -3.84}
        - {casualty_row: 9, distance_score: 0}
        - {casualty_row: 10, distance_score: 0}

  - name: a_score_must_exceed_7_with_a_police_postcode_and_6_without
    model: linkage_scored_links
    given:
      - input: ref('linkage_level_weights')
        format: csv
        rows: |
          part,level,above,up_to,weight
          age,within,-1,0,7.00
          age,within,0,1,7.01
          age,within,1,2,6.00
          age,within,2,3,6.01
          date,not_compared,,,0
          class,not_compared,,,0
          type,not_compared,,,0
          severity,not_compared,,,0
          other_vehicle,not_compared,,,0
          postcode,not_compared,,,0
          distance,not_compared,,,0
          threshold,with_postcode,,,7
          threshold,without_postcode,,,6
      - input: ref('linkage_bands')
      - input: ref('linkage_comparisons')
        rows:
          - {age_difference: 0, has_police_postcode: true}
          - {age_difference: 1, has_police_postcode: true}
          - {age_difference: 2, has_police_postcode: false}
          - {age_difference: 3, has_police_postcode: false}
    expect:
      rows:
        - {score: 7.00, is_accepted: false, band_order: null}
        - {score: 7.01, is_accepted: true, band_order: 2}
        - {score: 6.00, is_accepted: false, band_order: null}
        - {score: 6.01, is_accepted: true, band_order: 1}

  - name: ties_and_links_without_location_evidence_are_never_above_low
    model: linkage_scored_links
    given:
      - *weights
      - input: ref('linkage_bands')
      - input: ref('linkage_comparisons')
        format: csv
        rows: |
          age_difference,days_to_admission,class_agrees,type_agrees,severity_agrees,other_vehicle_agrees,has_police_postcode,postcode_edits,runner_up_score
          0,0,true,true,true,true,true,0,17.11
          0,0,true,true,true,true,true,0,16.11
          0,0,true,true,true,true,true,0,11.12
          0,0,true,true,true,true,true,0,11.11
          0,0,true,true,false,true,true,0,
          0,0,true,true,true,true,true,,
    expect:
      rows:
        - {score: 17.11, margin: 0, band_order: 2, is_linked: false}
        - {score: 17.11, margin: 1, band_order: 3, is_linked: true}
        - {score: 17.11, margin: 5.99, band_order: 4, is_linked: true}
        - {score: 17.11, margin: 6, band_order: 5, is_linked: true}
        - {score: 11.94, margin: null, band_order: 4, is_linked: true}
        - {score: 7.47, margin: null, band_order: 2, is_linked: false}
