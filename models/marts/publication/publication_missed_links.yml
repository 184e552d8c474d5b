models:
  - name: publication_missed_links
    description: >
      One row: the total of `linkage_missed_links`, with disclosure control. Empty if the learned
      method could not be fitted.
    constraints: [{type: unique, columns: [dimension, category]}]
    columns:
      - name: dimension
        data_type: varchar
        description: Always `all`.
      - name: category
        data_type: varchar
        description: Always `all`.
      - name: estimated_true_pairs
        data_type: bigint
        description: True pairs, linked or missed, rounded.
      - name: estimated_missed_links
        data_type: bigint
        description: Those not counted as linked, rounded.
      - name: lower
        data_type: bigint
        description: The lower limit of their 95% interval, rounded down.
      - name: upper
        data_type: bigint
        description: The upper limit, rounded up.
      - name: missed_link_rate
        data_type: double
        description: Rounded missed links over rounded true pairs.
      - name: is_suppressed
        data_type: boolean
        description: '{{ doc("publication_is_suppressed") }}'
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
