models:
  - name: police_severity_outcomes
    description: >
      One row per group, police severity, clinical measure and outcome, with the linked traffic
      admissions that had that outcome. Each measure's outcomes add up to `linked`. An outcome with
      no admissions has no row.
    data_tests:
      - unique_key:
          arguments: {columns: [dimension, category, police_severity, measure, outcome]}
    columns:
      - name: dimension
        data_type: varchar
        description: >
          `all`, `year` (of admission) or `injury_based_reporting` (`injury_based`,
          `not_injury_based` or `unknown`).
      - name: category
        data_type: varchar
        description: '{{ doc("linkage_category") }}'
      - name: category_label
        data_type: varchar
        description: '{{ doc("linkage_category_label") }}'
      - name: category_order
        data_type: integer
        description: '{{ doc("linkage_category_order") }}'
      - name: police_severity
        data_type: varchar
        description: >
          `fatal`, `serious` or `slight`, as recorded, with no adjustment.
      - name: measure
        data_type: varchar
        description: >
          `mais`, `mais3_plus_range`, `length_of_stay` or `death`.
      - name: outcome
        data_type: varchar
        description: >
          For `mais`: `no_injury_code`, `1_to_2`, `3_or_more` or `indeterminate`. For
          `mais3_plus_range`: `low` (MAIS3+ on the map's low values), `high_only` (only on its high
          values, or with an unscored injury), `neither` or `unknown` (no diagnoses). For
          `length_of_stay`: a band of nights. For `death`: `died`, `survived` or `unknown`.
      - name: outcome_label
        data_type: varchar
        description: The outcome, written for print.
      - name: outcome_order
        data_type: integer
        description: The outcome's sort position within its measure.
      - name: admissions
        data_type: bigint
        description: Linked traffic admissions with the outcome.
      - name: linked
        data_type: bigint
        description: Linked traffic admissions of the group and police severity.
      - name: share
        data_type: double
        description: >
          `admissions` as a share of `linked`.
      - name: is_part_year
        data_type: boolean
        description: '{{ doc("linkage_is_part_year") }}'
      - name: linkage_method
        data_type: varchar
        description: '{{ doc("linkage_method") }}'
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
