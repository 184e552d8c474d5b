models:
  - name: admission_links
    description: >
      One row per admission in the hospital cohort, with its best STATS19 candidate under DfT's
      published method. The casualty key is null unless the link is accepted; the scores describe
      the best candidate whether or not it is. Filter on `is_linked` for DfT's main analysis.
    data_tests:
      - unique_key:
          arguments: {columns: [admission_id]}
    columns:
      - name: admission_id
        data_type: varchar
        description: '{{ doc("admission_id") }}'
      - name: admission_year
        data_type: integer
        description: '{{ doc("admission_year") }}'
      - name: traffic_status
        data_type: varchar
        description: >
          From the ICD-10 code: `traffic`, `non_traffic`, `boarding` or `unspecified`. DfT's
          headline rates are for `traffic`.
      - name: road_user
        data_type: varchar
        description: '{{ doc("road_user") }}'
      - name: counterpart
        data_type: varchar
        description: >
          What the casualty collided with, from the ICD-10 code: `motor_vehicle`, `pedal_cycle`,
          `train`, `other_vehicle`, `pedestrian_or_animal`, `fixed_object` or `none`; null if not
          stated.
      - name: length_of_stay_days
        data_type: integer
        description: Nights in hospital over the whole spell; null if no discharge is recorded.
      - name: injury_count
        data_type: integer
        description: Distinct injury diagnoses (S00 to T14) over the whole spell.
      - name: has_died
        data_type: boolean
        description: True if the spell ended in death; null if no discharge is recorded.
      - name: outcome
        data_type: varchar
        description: >
          `linked`; `low_confidence` (accepted, in a band below those that count as linked);
          `below_threshold`; `no_candidates`; `missing_age_or_sex`; or one of three that stay
          outside every rate: `outside_police_dates`, `outside_police_area` (the home is in an area
          that the police files do not cover, and there is no link) and `no_postcode_column`.
      - name: is_linked
        data_type: boolean
        description: '{{ doc("is_linked") }}'
      - name: collision_index
        data_type: varchar
        description: '{{ doc("collision_index") }}'
      - name: vehicle_reference
        data_type: integer
        description: '{{ doc("vehicle_reference") }}'
      - name: casualty_reference
        data_type: integer
        description: '{{ doc("casualty_reference") }}'
      - name: confidence_band
        data_type: varchar
        description: '{{ doc("confidence_band") }}'
      - name: is_casualty_shared
        data_type: boolean
        description: >
          True if another admission's accepted link is to the same casualty. Count casualties in
          `casualty_links`.
      - name: score
        data_type: decimal(9, 2)
        description: The sum of the eight comparisons' weights; null with no candidate.
      - name: age_score
        data_type: decimal(9, 2)
        description: The weight for the difference in age.
      - name: date_score
        data_type: decimal(9, 2)
        description: The weight for the days from collision to admission.
      - name: class_score
        data_type: decimal(9, 2)
        description: The weight for agreement on driver or passenger.
      - name: type_score
        data_type: decimal(9, 2)
        description: The weight for agreement on road user.
      - name: severity_score
        data_type: decimal(9, 2)
        description: The weight for the police's severity, serious or slight.
      - name: other_vehicle_score
        data_type: decimal(9, 2)
        description: The weight for agreement on whether another vehicle was involved.
      - name: postcode_score
        data_type: decimal(9, 2)
        description: The weight for the edit distance between the two postcodes.
      - name: distance_score
        data_type: decimal(9, 2)
        description: >
          The weight for the distance from home to the collision, scored where the police have no
          postcode.
      - name: runner_up_score
        data_type: decimal(9, 2)
        description: The score of the next-best candidate; null if there is none.
      - name: margin
        data_type: decimal(9, 2)
        description: The score less the runner-up's; 0 for a tie.
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'

unit_tests:
  - name: only_an_accepted_link_names_a_casualty_and_a_shared_casualty_is_flagged
    model: admission_links
    given:
      - {input: ref('input_sources'), rows: []}
      - input: ref('linkage_bands')
      - input: ref('linkage_casualties')
        rows: [{casualty_row: 1, collision_index: a}, {casualty_row: 2, collision_index: b}]
      - input: ref('linkage_admissions')
        rows: &admissions
          - {admission_row: 1}
          - {admission_row: 2}
          - {admission_row: 3}
          - {admission_row: 4}
          - {admission_row: 5}
      - {input: ref('linkage_outcomes'), rows: *admissions}
      - input: ref('linkage_scored_links')
        format: csv
        rows: |
          admission_row,casualty_row,score,is_accepted,is_linked,band_order
          1,1,9,true,true,3
          2,1,7.5,true,false,2
          3,2,16,true,true,5
          4,2,5,false,false,
    expect:
      format: csv
      rows: |
        score,is_linked,collision_index,confidence_band,is_casualty_shared
        9,true,a,moderate,true
        7.5,false,a,low,true
        16,true,b,best,false
        5,false,,,false
        ,false,,,false
