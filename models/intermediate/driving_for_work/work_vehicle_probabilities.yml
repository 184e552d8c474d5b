models:
  - name: work_vehicle_probabilities
    description: >
      One row per vehicle, with the Other adjustment (section 6.3) and the business rules (section
      6.4) applied.

unit_tests:
  - name: business_rules_come_last_and_the_adjustment_has_four_conditions
    model: work_vehicle_probabilities
    given:
      - {input: ref('work_vehicle_types')}
      - input: ref('work_adjustment_factors')
        rows:
          - {adjustment_group: car, adjustment_factor: 0.25}
          - {adjustment_group: other, adjustment_factor: 0.5}
      - input: ref('work_merged_other')
        rows: [{collision_id: 17, vehicle_reference: 1, other_share: 0.75}]
      - input: ref('work_model_scores')
        format: sql
        rows: |
          select
            range as collision_id, 1 as vehicle_reference, 0.5::double as model_probability,
            0.25::double as force_neutral_model_probability
          from range(20)
      - input: ref('work_harmonised_vehicles')
        format: csv
        rows: |
          collision_id,vehicle_reference,listed_vehicle_type,journey_purpose,is_commuting,specification,has_active_other
          1,1,9,unknown,false,2011,false
          2,1,9,unknown,false,2011,true
          3,1,9,unknown,false,2024,false
          4,1,19,unknown,false,2011,false
          5,1,9,work,false,2011,false
          6,1,9,non_work,true,2011,false
          7,1,8,non_work,true,2011,false
          8,1,19,non_work,true,2024,false
          9,1,19,non_work,false,2024,false
          10,1,11,non_work,false,2011,false
          11,1,17,unknown,false,2011,false
          12,1,18,unknown,false,2011,false
          13,1,20,unknown,false,2011,false
          14,1,21,unknown,false,2011,false
          15,1,98,unknown,false,2011,false
          16,1,8,unknown,false,2011,false
          17,1,19,unknown,false,2011,false
    expect:
      format: csv
      rows: |
        collision_id,basis,work_probability
        1,adjusted_model,0.375
        2,model,0.5
        3,model,0.5
        4,model,0.5
        5,recorded,1
        6,recorded,0
        7,business_rule,1
        8,business_rule,1
        9,recorded,0
        10,business_rule,1
        11,business_rule,1
        12,business_rule,1
        13,business_rule,1
        14,business_rule,1
        15,adjusted_model,0.25
        16,adjusted_model,0.375
        17,adjusted_model,0.125
