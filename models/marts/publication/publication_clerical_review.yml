models:
  - name: publication_clerical_review
    description: >
      One row each for the precision and the recall of links in a clerical review, to whole
      percentages. Empty without a complete review.
    constraints: [{type: unique, columns: [measure]}]
    columns:
      - {name: measure, data_type: varchar, description: "`precision`, or `recall` among best candidates."}
      - {name: reviewed_pairs, data_type: bigint, description: "Pairs with a label, rounded. Null if suppressed."}
      - {name: estimate, data_type: double, description: "The share."}
      - {name: lower, data_type: double, description: "The lower limit of its 95% interval."}
      - {name: upper, data_type: double, description: "The upper limit."}
      - {name: is_suppressed, data_type: boolean, description: "{{ doc('publication_is_suppressed') }}"}
      - {name: is_simulated, data_type: boolean, description: "{{ doc('is_simulated') }}"}

unit_tests:
  - name: a_review_is_given_to_whole_percentages_unless_it_has_few_pairs
    model: publication_clerical_review
    given:
      - input: ref('input_sources')
        rows: []
      - input: ref('disclosure_settings')
        rows: [{disclosure_suppress_below: 8, disclosure_round_to: 5, disclosure_suppress_zero: false}]
      - input: ref('linkage_review_precision')
        rows:
          - {links_in: linked, reviewed_links: 149, precision: 0.9871, lower: 0.9599, upper: 0.9912}
          - {links_in: best, reviewed_links: 50, precision: 0.98, lower: 0.9, upper: 0.99}
      - input: ref('linkage_review_recall')
        rows: [{links_in: linked, reviewed_pairs: 7, recall: 0.9, lower: 0.5, upper: 1}]
    expect:
      format: csv
      rows: |
        measure,reviewed_pairs,estimate,lower,upper
        precision,150,0.99,0.95,1
        recall,,,,
