models:
  - name: linkage_threshold_sweep
    description: >
      One row per pair of acceptance thresholds, 0 to 16 in halves: the published method's links
      against the reference linkage. Empty with no reference.
    data_tests:
      - unique_key:
          arguments: {columns: [threshold_with_postcode, threshold_without_postcode]}
    columns:
      - name: threshold_with_postcode
        data_type: decimal(9, 2)
        description: The threshold where the police have a postcode.
      - name: threshold_without_postcode
        data_type: decimal(9, 2)
        description: The threshold where they have none.
      - name: is_current
        data_type: boolean
        description: True for the thresholds of the selected weight version.
      - name: agreeing_links
        data_type: bigint
        description: Accepted links to the reference's casualty.
      - name: disagreeing_links
        data_type: bigint
        description: Accepted links where the reference has another casualty, or none.
      - name: missed_links
        data_type: bigint
        description: The reference's links that are not among ours.
      - name: precision
        data_type: double
        description: Agreeing links as a share of ours.
      - name: recall
        data_type: double
        description: Agreeing links as a share of the reference's.
      - name: linkage_method
        data_type: varchar
        description: '{{ doc("linkage_method") }}'
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
