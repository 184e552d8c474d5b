models:
  - name: unrecorded_admissions
    description: >
      One row per group of traffic admissions, with an estimate of how many have no police record,
      corrected for missed and false links. Some are outside STATS19's scope, so this is not police
      completeness. The MAIS3+ columns
      are null where over `linkage_unknown_stay_share` of the group have no diagnoses.
    data_tests:
      - unique_key:
          arguments: {columns: [dimension, category]}
    columns:
      - name: dimension
        data_type: varchar
        description: >
          `all`, `year`, `road_user`, `counterpart`, `cyclist_counterpart`, `age`, `sex`,
          `imd_decile` or `police_force_area` (of the home), all from the hospital record.
      - name: category
        data_type: varchar
        description: '{{ doc("linkage_category") }}'
      - name: category_label
        data_type: varchar
        description: '{{ doc("linkage_category_label") }}'
      - name: category_order
        data_type: integer
        description: '{{ doc("linkage_category_order") }}'
      - name: admissions
        data_type: bigint
        description: '{{ doc("linkage_traffic_admissions") }}'
      - name: linked
        data_type: bigint
        description: Those that the selected method counts as linked.
      - name: estimate
        data_type: double
        description: Admissions with no police record.
      - name: lower
        data_type: double
        description: The lower limit of a 95% interval for the estimate.
      - name: upper
        data_type: double
        description: The upper limit of that interval.
      - name: estimated_share
        data_type: double
        description: >
          `estimate` as a share of the admissions of residents of the areas that the police files
          cover.
      - name: mais3_plus_admissions
        data_type: bigint
        description: Admissions with a maximum AIS of 3 or more.
      - name: mais3_plus_linked
        data_type: bigint
        description: Those that are linked.
      - name: mais3_plus_estimate
        data_type: double
        description: MAIS3+ admissions with no police record.
      - name: mais3_plus_lower
        data_type: double
        description: >
          The lower limit of a 95% interval for that estimate, which allows for linkage error and
          not for error in the map.
      - name: mais3_plus_upper
        data_type: double
        description: The upper limit of that interval.
      - name: mais3_plus_low_estimate
        data_type: double
        description: The MAIS3+ estimate on the map's low values.
      - name: mais3_plus_high_estimate
        data_type: double
        description: The MAIS3+ estimate on the map's high values, counting unscored injuries.
      - name: mais_indeterminate_admissions
        data_type: bigint
        description: >
          Admissions that may or may not be MAIS3+, which `mais3_plus_estimate` leaves out.
      - name: null_reason
        data_type: varchar
        description: >
          Why the estimates are null: `partial_police_area` if too many people cross the extract's
          boundary, `partial_hospital_area` for a home area that the hospital records do not cover,
          `no_match_probabilities` if the learned method could not be fitted, or
          `missing_age_or_sex` for the category `unknown` of those dimensions.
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
  - name: matches_are_subtracted_and_residents_recorded_elsewhere_are_allowed_for
    description: >
      100 residents have 40 matches. At 0.15 for each match, 6 more are taken to be recorded
      elsewhere.
    model: unrecorded_admissions
    given:
      - {input: ref('linkage_months'), rows: []}
      - {input: ref('linkage_border_flows'), rows: [{outflow_per_link: 0.15}]}
      - input: ref('linkage_area_coverage')
        rows: [{police_force_area: W1, has_hospital_data: false, admissions: 9}]
      - {input: ref('police_forces'), rows: [{police_force: 61, police_force_area: W1, police_force_name: Gwent}]}
      - {input: ref('selected_method'), rows: [{learned_status: fitted}]}
      - {input: ref('linkage_rate_scope'), rows: []}
      - input: ref('linkage_admission_cells')
        format: sql
        rows: |
          select
              *, 0 as unblocked_matches, 0 as local_bound, 0 as missed_candidates,
              0 as weak_evidence_matches, 0 as missed_variance, 0 as link_variance
          from (values
              ('all', 'all', true, true, true, true, 30, 12, 20.0),
              ('all', 'all', true, null, false, true, 70, 18, 20.0),
              ('all', 'all', false, false, false, false, 80, 6, 8.0),
              ('year', 'no_diagnoses', true, null, null, null, 50, 10, 20.0),
              ('police_force_area', 'Gwent', true, false, false, false, 9, 2, 2.0),
              ('age', 'unknown', true, false, false, false, 5, 0, 1.0)
          ) as cells (
              dimension, category, is_in_police_area, is_mais3_plus, is_mais3_plus_low,
              is_mais3_plus_high, admissions, linked, matches
          )
    expect:
      format: csv
      rows: |
        category,admissions,estimate,estimated_share,mais3_plus_admissions,mais3_plus_estimate,mais3_plus_high_estimate,mais_indeterminate_admissions,null_reason
        all,106,54,0.54,30,7,54,70,
        no_diagnoses,50,27,0.54,,,,50,
        Gwent,9,,,0,,,0,partial_hospital_area
        unknown,5,,,0,,,0,missing_age_or_sex

  - name: without_match_probabilities_the_unlinked_do_not_pass_for_an_estimate
    model: unrecorded_admissions
    given:
      - {input: ref('linkage_months'), rows: []}
      - {input: ref('linkage_area_coverage'), rows: []}
      - {input: ref('police_forces'), rows: []}
      - {input: ref('linkage_border_flows'), rows: []}
      - {input: ref('selected_method'), rows: [{learned_status: too_few_records}]}
      - {input: ref('linkage_rate_scope'), rows: []}
      - input: ref('linkage_admission_cells')
        format: sql
        rows: |
          select
              'all' as dimension, 'all' as category, true as is_in_police_area,
              true as is_mais3_plus, true as is_mais3_plus_low, true as is_mais3_plus_high,
              10 as admissions, 4 as linked, 0 as matches, 0 as unblocked_matches, 0 as local_bound,
              0 as missed_candidates, 0 as weak_evidence_matches, 0 as missed_variance,
              0 as link_variance
    expect:
      format: csv
      rows: |
        admissions,linked,estimate,upper,mais3_plus_estimate,null_reason
        10,4,,,,no_match_probabilities
