models:
  - name: linkage_balance
    description: >
      One row per characteristic of traffic admissions, comparing the linked with the unlinked,
      and the weighted linked with all. For a category, a mean is a share.
    data_tests:
      - unique_key:
          arguments: {columns: [dimension, category]}
    columns:
      - name: dimension
        data_type: varchar
        description: >
          `year`, `road_user`, `counterpart`, `cyclist_counterpart`, `police_force_area` (of the
          home), `age`, `sex`, `length_of_stay` (nights) or `injury_count`; or, with the category
          `mean`, `age_years`, `length_of_stay_days` or `injury_diagnoses`.
      - name: category
        data_type: varchar
        description: '{{ doc("linkage_category") }}'
      - name: category_label
        data_type: varchar
        description: '{{ doc("linkage_category_label") }}'
      - name: category_order
        data_type: integer
        description: '{{ doc("linkage_category_order") }}'
      - name: linked_mean
        data_type: double
        description: The mean among linked admissions.
      - name: unlinked_mean
        data_type: double
        description: The mean among the others.
      - name: standardised_difference
        data_type: double
        description: >
          Linked less unlinked, over the root of their mean variance. Beyond 0.1 either way is
          usually read as imbalance.
      - name: overall_mean
        data_type: double
        description: The mean among all.
      - name: weighted_linked_mean
        data_type: double
        description: The linked mean, weighted by `linkage_inverse_weights`.
      - name: linkage_method
        data_type: varchar
        description: '{{ doc("linkage_method") }}'
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
