models:
  - name: linkage_false_links
    description: >
      One row per group of accepted links in the whole cohort, with an estimate of how many are
      wrong that needs no labels. For the published method it comes from linking again with dates
      shifted by whole weeks; for the learned method, from the match probabilities. Both add
      an allowance for local clustering.
    data_tests:
      - unique_key:
          arguments: {columns: [dimension, category]}
    columns:
      - name: dimension
        data_type: varchar
        description: >
          `all`, `outcome` (`linked` or `low_confidence`), `confidence_band`, `year`, `road_user`,
          `traffic_status` or `police_postcode` (`available` or `missing`).
      - name: category
        data_type: varchar
        description: '{{ doc("linkage_category") }}'
      - name: category_label
        data_type: varchar
        description: '{{ doc("linkage_category_label") }}'
      - name: category_order
        data_type: integer
        description: '{{ doc("linkage_category_order") }}'
      - name: accepted_links
        data_type: bigint
        description: Accepted links in the group.
      - name: estimated_false_links
        data_type: double
        description: How many are to the wrong casualty; at most the accepted links.
      - name: lower
        data_type: double
        description: The lower end of a 95% interval for the number that are wrong.
      - name: upper
        data_type: double
        description: The upper end of that interval.
      - name: estimated_precision
        data_type: double
        description: The estimated share of accepted links that are right.
      - name: links_to_strangers
        data_type: double
        description: >
          False links between collisions: chance agreement with an unrelated casualty.
          Published method only.
      - name: links_to_companions
        data_type: double
        description: >
          False links within a collision: the wrong person in the right collision.
          Published method only.
      - name: links_from_local_clustering
        data_type: double
        description: >
          False links to patients with no police record who live near a collision of the same day,
          as an unrecorded passenger does. Part of the estimate under both methods.
      - name: is_part_year
        data_type: boolean
        description: '{{ doc("linkage_is_part_year") }}'
      - name: linkage_method
        data_type: varchar
        description: '{{ doc("linkage_method") }}'
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
