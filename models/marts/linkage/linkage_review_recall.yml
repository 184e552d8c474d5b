models:
  - name: linkage_review_recall
    description: >
      One row for accepted links and one for those counted as linked: their recall, from filled-in
      review sheets. It counts only true pairs that are an admission's best candidate, so it is an
      upper bound on recall over all true pairs. Empty with no labels.
    data_tests:
      - unique_key:
          arguments: {columns: [links_in]}
    columns:
      - name: links_in
        data_type: varchar
        description: >
          `accepted` or `linked`.
      - name: reviewed_pairs
        data_type: bigint
        description: Best candidates with a label, accepted or rejected.
      - name: missed_links
        data_type: double
        description: The estimated true pairs among the best candidates that were left out.
      - name: recall
        data_type: double
        description: The share of true best candidates kept; null if a stratum has no label.
      - name: lower
        data_type: double
        description: The lower limit of a conservative 95% interval for recall.
      - name: upper
        data_type: double
        description: The upper limit of that interval.
      - name: linkage_method
        data_type: varchar
        description: '{{ doc("linkage_method") }}'
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'

unit_tests:
  - name: recall_weights_each_stratum_by_its_size
    description: 900 true pairs are linked, 50 are in a low band and 50 are rejected.
    model: linkage_review_recall
    given:
      - {input: ref('selected_method'), rows: []}
      - input: ref('linkage_review_strata')
        format: csv
        rows: |
          stratum,is_accepted,is_linked,pairs,reviewed_pairs,match_share,lower_margin,upper_margin
          best,true,true,1000,10,0.9,0.1,0.05
          low,true,false,100,10,0.5,0,0
          rejected_other,false,false,500,10,0.1,0.1,0.2
    expect:
      format: csv
      rows: |
        links_in,reviewed_pairs,missed_links,recall,lower,upper
        linked,30,100,0.9,0.8,0.95
        accepted,30,50,0.95,0.85,1
