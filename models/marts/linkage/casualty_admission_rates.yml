models:
  - name: casualty_admission_rates
    description: >
      One row per group of police casualties, with the share who had a cohort admission, corrected
      for missed and false links.
    data_tests:
      - unique_key:
          arguments: {columns: [dimension, category]}
    columns:
      - name: dimension
        data_type: varchar
        description: >
          `all`, `year`, `police_severity`, `road_user`, `age`, `sex` or `police_force`, all from
          the police record.
      - name: category
        data_type: varchar
        description: '{{ doc("linkage_category") }}'
      - name: category_label
        data_type: varchar
        description: '{{ doc("linkage_category_label") }}'
      - name: category_order
        data_type: integer
        description: '{{ doc("linkage_category_order") }}'
      - name: casualties
        data_type: bigint
        description: >
          Casualties in the months and areas that the hospital files cover.
      - name: linked_casualties
        data_type: bigint
        description: Those that the selected method counts as linked, each once.
      - name: estimated_admitted
        data_type: double
        description: Casualties who were admitted, whether linked or not.
      - name: rate
        data_type: double
        description: >
          `estimated_admitted` as a share of `casualties`.
      - name: lower
        data_type: double
        description: The lower limit of a 95% interval for the rate.
      - name: upper
        data_type: double
        description: The upper limit of that interval.
      - name: null_reason
        data_type: varchar
        description: >
          Why the estimates are null: `partial_hospital_area` if too many people cross the extract's
          boundary, `no_match_probabilities` if the learned method could not be fitted, or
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
