models:
  - name: linkage_score_distribution
    description: >
      One row per measure and bin: a histogram of the best candidates of traffic admissions. Empty
      bins are left out.
    data_tests:
      - unique_key:
          arguments: {columns: [measure, up_to]}
    columns:
      - name: measure
        data_type: varchar
        description: >
          `score`, or `margin` where there is a runner-up; `match_probability` for the learned
          method.
      - name: above
        data_type: decimal(9, 2)
        description: The bin holds values above this.
      - name: up_to
        data_type: decimal(9, 2)
        description: The bin holds values up to and including this. Ties are the margins up to 0.
      - name: admissions
        data_type: bigint
        description: Admissions whose best candidate is in the bin.
      - name: accepted
        data_type: bigint
        description: Those with an accepted link.
      - name: linked
        data_type: bigint
        description: Those whose link counts as linked.
      - name: linkage_method
        data_type: varchar
        description: '{{ doc("linkage_method") }}'
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
