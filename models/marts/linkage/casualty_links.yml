models:
  - name: casualty_links
    description: >
      One row per STATS19 casualty in the years linked: the published linkage from the casualty's
      side. Leave the `outside_` outcomes out of any rate.
    data_tests:
      - unique_key:
          arguments: {columns: [collision_index, vehicle_reference, casualty_reference]}
    columns:
      - name: collision_index
        data_type: varchar
        description: '{{ doc("collision_index") }}'
      - name: vehicle_reference
        data_type: integer
        description: '{{ doc("vehicle_reference") }}'
      - name: casualty_reference
        data_type: integer
        description: '{{ doc("casualty_reference") }}'
      - name: collision_year
        data_type: integer
        description: '{{ doc("collision_year") }}'
      - name: police_force
        data_type: integer
        description: '{{ doc("police_force") }}'
      - name: casualty_severity
        data_type: integer
        description: 1 killed, 2 serious, 3 slight, as the police reported it.
      - name: road_user
        data_type: varchar
        description: '{{ doc("road_user") }}'
      - name: is_linked
        data_type: boolean
        description: '{{ doc("is_linked") }}'
      - name: outcome
        data_type: varchar
        description: >
          `linked`, `low_confidence`, `no_admission_found`, `missing_age_or_sex`,
          `outside_hospital_dates`, `outside_hospital_area` (the collision is in an area that the
          hospital extract does not cover, and there is no link), or `method_not_run` where no admission could be compared.
      - name: admission_id
        data_type: varchar
        description: '{{ doc("admission_id") }}'
      - name: confidence_band
        data_type: varchar
        description: '{{ doc("confidence_band") }}'
      - name: score
        data_type: decimal(9, 2)
        description: The score of the accepted link.
      - name: accepted_admissions
        data_type: integer
        description: >
          How many admissions have an accepted link to this casualty. The most confident is shown.
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'

unit_tests:
  - name: a_casualty_chosen_twice_counts_once
    model: casualty_links
    given:
      - input: ref('linkage_area_coverage')
        rows: [{calendar_year: 2017, police_force_area: S23000009, has_hospital_data: false}]
      - {input: ref('input_sources'), rows: []}
      - input: ref('linkage_bands')
        rows:
          - {band_order: 2, confidence_band: low}
          - {band_order: 3, confidence_band: moderate}
          - {band_order: 5, confidence_band: best}
      - input: ref('linkage_months')
        rows: [{month_start: 2017-04-01, has_hospital_data: true}]
      - input: ref('linkage_admissions')
        rows:
          - {admission_row: 1, admission_id: "1", is_comparable: true}
          - {admission_row: 2, admission_id: "2", is_comparable: true}
      - input: ref('linkage_scored_links')
        rows:
          - {admission_row: 1, casualty_row: 1, score: 17, is_accepted: true, band_order: 2}
          - {admission_row: 2, casualty_row: 1, score: 9, is_accepted: true, band_order: 3, is_linked: true}
      - input: ref('linkage_casualties')
        format: csv
        rows: |
          casualty_row,collision_index,collision_date,block_key,collision_year,police_force_area
          1,a,2017-04-01,1,2017,S23000009
          2,b,2017-04-01,1,2017,1
          3,c,2017-03-31,1,2017,1
          4,d,2017-04-01,,2017,1
          5,e,2017-04-01,1,2017,S23000009
    expect:
      format: csv
      rows: |
        collision_index,outcome,admission_id,accepted_admissions
        a,linked,2,2
        b,no_admission_found,,0
        c,outside_hospital_dates,,0
        d,missing_age_or_sex,,0
        e,outside_hospital_area,,0
