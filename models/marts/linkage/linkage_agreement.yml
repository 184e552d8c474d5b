models:
  - name: linkage_agreement
    description: >
      One row per compared field and level: how the two records of linked traffic admissions
      agree.
    data_tests:
      - unique_key:
          arguments: {columns: [dimension, category]}
    columns:
      - name: dimension
        data_type: varchar
        description: >
          `class`, `type`, `severity` (agrees if the police say serious), `other_vehicle`,
          `postcode_edits`, `age_difference` (hospital less police), `days_to_admission` or
          `distance_miles` (home to collision, rounded up).
      - name: category
        data_type: varchar
        description: '{{ doc("linkage_category") }}'
      - name: category_label
        data_type: varchar
        description: '{{ doc("linkage_category_label") }}'
      - name: category_order
        data_type: integer
        description: '{{ doc("linkage_category_order") }}'
      - name: links
        data_type: bigint
        description: Linked admissions at this level.
      - name: share
        data_type: double
        description: Their share of linked admissions.
      - name: linkage_method
        data_type: varchar
        description: '{{ doc("linkage_method") }}'
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
