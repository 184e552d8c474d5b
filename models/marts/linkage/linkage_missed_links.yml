models:
  - name: linkage_missed_links
    description: >
      One row per group of true pairs in the whole cohort, with an estimate, needing no labels, of
      how many the selected method did not count as linked. It rests on the learned method's match
      probabilities, so it is empty if that method could not be fitted.
    data_tests:
      - unique_key:
          arguments: {columns: [dimension, category]}
    columns:
      - name: dimension
        data_type: varchar
        description: >
          `all`, `year`, `road_user`, `traffic_status`, `age` or `sex`, from the admission; or
          `police_severity` or `police_postcode`, from the casualty.
      - name: category
        data_type: varchar
        description: '{{ doc("linkage_category") }}'
      - name: category_label
        data_type: varchar
        description: '{{ doc("linkage_category_label") }}'
      - name: category_order
        data_type: integer
        description: '{{ doc("linkage_category_order") }}'
      - name: estimated_missed_links
        data_type: double
        description: True pairs that are not among the links counted as linked.
      - name: lower
        data_type: double
        description: The lower limit of a 95% interval for the number missed.
      - name: upper
        data_type: double
        description: The upper limit of that interval.
      - name: estimated_true_pairs
        data_type: double
        description: >
          True pairs, linked or missed: the casualties of the group who were admitted. Use it in place
          of the count of links, which is biased towards serious casualties.
      - name: estimated_recall
        data_type: double
        description: The share of true pairs that are linked.
      - name: is_part_year
        data_type: boolean
        description: '{{ doc("linkage_is_part_year") }}'
      - name: linkage_method
        data_type: varchar
        description: '{{ doc("linkage_method") }}'
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
