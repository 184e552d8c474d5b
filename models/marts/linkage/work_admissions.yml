models:
  - name: work_admissions
    description: >
      One row per group of linked traffic admissions, with the admissions and bed days that arise
      from work-related collisions. Each admission counts by its casualty's probability in
      `work_casualties`.
    data_tests:
      - unique_key:
          arguments: {columns: [dimension, category]}
    columns:
      - name: dimension
        data_type: varchar
        description: >
          `all`, `year` (of admission) or `road_user`.
      - name: category
        data_type: varchar
        description: '{{ doc("linkage_category") }}'
      - name: category_label
        data_type: varchar
        description: '{{ doc("linkage_category_label") }}'
      - name: category_order
        data_type: integer
        description: '{{ doc("linkage_category_order") }}'
      - name: linked_admissions
        data_type: bigint
        description: Linked traffic admissions.
      - name: without_work_estimate
        data_type: bigint
        description: Those in years that driving for work does not cover, which add nothing below.
      - name: without_length_of_stay
        data_type: bigint
        description: Those with no recorded discharge, which add no bed days.
      - name: linked_bed_days
        data_type: bigint
        description: Nights in hospital of the linked admissions. See `bed_days_null_reason`.
      - name: work_admissions
        data_type: double
        description: Linked admissions from collisions in which someone was driving for work.
      - name: work_admissions_lower
        data_type: double
        description: The lower limit of a 95% interval for `work_admissions`.
      - name: work_admissions_upper
        data_type: double
        description: The upper limit of a 95% interval for `work_admissions`.
      - name: work_bed_days
        data_type: double
        description: Their nights in hospital.
      - name: work_bed_days_lower
        data_type: double
        description: The lower limit of a 95% interval for `work_bed_days`.
      - name: work_bed_days_upper
        data_type: double
        description: The upper limit of a 95% interval for `work_bed_days`.
      - name: work_vehicle_admissions
        data_type: double
        description: >
          Linked admissions of people in, or on foot and struck by, a vehicle driven for work.
      - name: work_vehicle_admissions_lower
        data_type: double
        description: The lower limit of a 95% interval for `work_vehicle_admissions`.
      - name: work_vehicle_admissions_upper
        data_type: double
        description: The upper limit of a 95% interval for `work_vehicle_admissions`.
      - name: work_vehicle_bed_days
        data_type: double
        description: Their nights in hospital.
      - name: work_vehicle_bed_days_lower
        data_type: double
        description: The lower limit of a 95% interval for `work_vehicle_bed_days`.
      - name: work_vehicle_bed_days_upper
        data_type: double
        description: The upper limit of a 95% interval for `work_vehicle_bed_days`.
      - name: weighted_work_admissions
        data_type: double
        description: >
          `work_admissions` weighted to all traffic admissions: the inverse probability weights,
          post-stratified so that they add up to the admissions. This assumes that unlinked
          admissions are as often work-related as linked ones like them.
      - name: weighted_work_admissions_lower
        data_type: double
        description: The lower limit of a 95% interval for `weighted_work_admissions`.
      - name: weighted_work_admissions_upper
        data_type: double
        description: The upper limit of a 95% interval for `weighted_work_admissions`.
      - name: weighted_work_bed_days
        data_type: double
        description: >
          `work_bed_days`, weighted in the same way.
      - name: weighted_work_bed_days_lower
        data_type: double
        description: The lower limit of a 95% interval for `weighted_work_bed_days`.
      - name: weighted_work_bed_days_upper
        data_type: double
        description: The upper limit of a 95% interval for `weighted_work_bed_days`.
      - name: bed_days_null_reason
        data_type: varchar
        description: >
          `unknown_stays` where the bed days are null because more than `linkage_unknown_stay_share`
          of the group have no recorded discharge, as in an extract of first episodes only.
      - name: null_reason
        data_type: varchar
        description: >
          `partial_police_area` where the weighted columns are null because too many people cross
          the boundary of the police extract.
      - name: is_part_year
        data_type: boolean
        description: '{{ doc("linkage_is_part_year") }}'
      - name: linkage_method
        data_type: varchar
        description: '{{ doc("linkage_method") }}'
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'

unit_tests:
  - name: each_admission_and_bed_day_counts_by_its_work_probability_unless_stays_are_unknown
    model: work_admissions
    overrides:
      vars: {linkage_unknown_stay_share: 0.4}
    given:
      - {input: ref('linkage_border_flows'), rows: []}
      - input: ref('linkage_months')
        rows: [{month_start: 2015-12-01, has_police_data: true, has_hospital_data: true}]
      - {input: ref('selected_method'), rows: []}
      - {input: ref('linkage_rate_scope'), rows: [{admission_rate_null_reason: null}]}
      - {input: ref('work_estimates'), rows: []}
      - input: ref('linkage_admission_groups')
        format: csv
        # The first stratum's weights are halved, and the third has no link, which doubles all.
        rows: |
          admission_id,year,road_user,length_of_stay_days,cyclist_counterpart,is_in_rates
          1,2017,car,10,first,true
          2,2017,car,,second,true
          3,2015,car,4,second,true
          4,2017,car,1,third,true
          5,2017,car,1,third,true
          6,2017,car,1,third,true
          7,2017,car,1,third,false
      - input: ref('linkage_inverse_weights')
        format: csv
        rows: |
          admission_id,collision_index,vehicle_reference,casualty_reference,weight
          1,a,1,1,2
          2,b,1,1,3
          3,c,1,1,1
      - input: ref('work_casualties')
        format: csv
        rows: |
          collision_index,vehicle_reference,casualty_reference,collision_work_probability,vehicle_work_probability
          a,1,1,0.5,0.2
          b,1,1,1,0
    expect:
      format: csv
      rows: |
        category,without_work_estimate,work_admissions,work_bed_days,work_vehicle_bed_days,weighted_work_admissions,bed_days_null_reason,is_part_year
        all,1,1.5,5,2,4,,false
        car,1,1.5,5,2,4,,false
        2017,0,1.5,,,4,unknown_stays,false
        2015,1,,,,,,true

  - name: admissions_from_one_collision_vary_together_and_the_model_error_is_shared
    description: >
      16 collisions with probability 0.5 and two admissions each have a variance of 16. A relative
      error of 3 in 16 adds 9, so the margin is 1.96 times 5; in 2017, with none, 1.96 times 4.
    model: work_admissions
    given:
      - {input: ref('linkage_border_flows'), rows: []}
      - {input: ref('linkage_months'), rows: []}
      - {input: ref('selected_method'), rows: []}
      - {input: ref('linkage_rate_scope'), rows: [{admission_rate_null_reason: null}]}
      - input: ref('work_estimates')
        format: csv
        rows: |
          area_type,measure,severity,breakdown,collision_year,estimate,standard_error
          total,casualties_by_collision,ksi,all,,16,3
          total,casualties_by_collision,ksi,all,2017,100,0
      - input: ref('linkage_admission_groups')
        format: sql
        rows: >
          select range::varchar as admission_id, 2017 as year, 'car' as road_user,
          1 as length_of_stay_days, 'none' as cyclist_counterpart, true as is_in_rates from range(32)
      - input: ref('linkage_inverse_weights')
        format: sql
        rows: >
          select range::varchar as admission_id, (range // 2)::varchar as collision_index, 1 as vehicle_reference,
          range as casualty_reference, 1.0 as weight from range(32)
      - input: ref('work_casualties')
        format: sql
        rows: >
          select (range // 2)::varchar as collision_index, 1 as vehicle_reference, range as casualty_reference,
          0.5::double as collision_work_probability, 0::double as vehicle_work_probability
          from range(32)
    expect:
      format: csv
      rows: |
        category,work_admissions,work_admissions_lower,work_admissions_upper,work_vehicle_admissions_upper
        all,16,6.2,25.8,0
        car,16,6.2,25.8,0
        2017,16,8.2,23.8,0
