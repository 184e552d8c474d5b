models:
  - name: publication_false_links
    description: >
      One row for all linked admissions of the cohort, and one per confidence band:
      `linkage_false_links`, with disclosure control. Rows that would reveal a figure suppressed in
      another table are left out.
    constraints: [{type: unique, columns: [dimension, is_linked, category]}]
    columns:
      - {name: dimension, data_type: varchar, description: "`outcome` for all linked admissions, or `confidence_band`."}
      - {name: is_linked, data_type: boolean, description: Whether the row counts as linked in the main results.}
      - {name: category, data_type: varchar, description: "{{ doc('publication_category') }}"}
      - {name: category_order, data_type: integer, description: "{{ doc('publication_category_order') }}"}
      - {name: accepted_links, data_type: bigint, description: "Links, rounded. Null if suppressed."}
      - {name: estimated_false_links, data_type: bigint, description: "How many are wrong, rounded. Null if suppressed."}
      - {name: is_suppressed, data_type: boolean, description: "{{ doc('publication_is_suppressed') }}"}
      - {name: lower, data_type: bigint, description: "The lower limit of its 95% interval, rounded down."}
      - {name: upper, data_type: bigint, description: "The upper limit, rounded up."}
      - {name: false_link_rate, data_type: double, description: Rounded false links over rounded links.}
      - {name: is_simulated, data_type: boolean, description: "{{ doc('is_simulated') }}"}

unit_tests:
  - name: false_links_are_left_out_where_the_traffic_bands_are_suppressed
    model: publication_false_links
    given:
      - input: ref('input_sources')
        rows: []
      - input: ref('disclosure_settings')
        rows: [{disclosure_suppress_below: 8, disclosure_round_to: 5, disclosure_suppress_zero: false}]
      - input: ref('publication_linkage_status')
        rows: [{has_non_traffic_links: true}]
      - input: ref('publication_linkage_rates')
        rows:
          - {dimension: all, is_suppressed: false}
      - input: ref('publication_linkage_bands')
        rows:
          - {category: worst, is_linked: false, is_suppressed: true}
          - {category: low, is_linked: false, is_suppressed: false}
      - input: ref('linkage_false_links')
        format: csv
        rows: |
          dimension,category,category_order,accepted_links,estimated_false_links,lower,upper
          outcome,linked,1,1002,12.2,6.1,20.3
          outcome,low_confidence,2,60,30,20,40
          confidence_band,low,1,40,20,10,30
    expect:
      format: csv
      rows: |
        category,accepted_links,estimated_false_links,lower,upper,false_link_rate
        linked,1000,10,0,25,0.01
