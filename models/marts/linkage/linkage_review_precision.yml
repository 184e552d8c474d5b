models:
  - name: linkage_review_precision
    description: >
      One row per confidence band and total: the share of links that reviewers judged correct, from
      filled-in review sheets in `reference_links/`. Empty with no labels.
    data_tests:
      - unique_key:
          arguments: {columns: [links_in]}
    columns:
      - name: links_in
        data_type: varchar
        description: >
          A band; `accepted` or `linked` for the totals; or `no_longer_accepted` for labels of
          pairs drawn as links that this build does not accept, which are left out.
      - name: links
        data_type: bigint
        description: Accepted links in the band or total, in the whole cohort.
      - name: reviewed_links
        data_type: bigint
        description: Those with a label.
      - name: precision
        data_type: double
        description: The weighted share judged correct; null if a band in it has no label.
      - name: lower
        data_type: double
        description: The lower end of a 95% interval.
      - name: upper
        data_type: double
        description: The upper end of that interval.
      - name: linkage_method
        data_type: varchar
        description: '{{ doc("linkage_method") }}'
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'

unit_tests:
  - name: bands_count_by_their_size_and_an_unlabelled_band_leaves_its_totals_unknown
    description: Wilson's intervals are 0.2366 to 0.7634 for 5 of 10, and 0.7225 to 1 for 10 of 10.
    model: linkage_review_precision
    given:
      - {input: ref('selected_method'), rows: []}
      - input: ref('linkage_review_strata')
        format: csv
        rows: |
          stratum,is_accepted,is_linked,pairs,reviewed_pairs,match_share,lower_margin,upper_margin
          rejected_other,false,false,500,10,0,0,0.27753
          low,true,false,7,,,,
          moderate,true,true,100,10,0.5,0.26341,0.26341
          best,true,true,900,10,1,0.27753,0
          ,,,,2,0,0,0.65762
    expect:
      format: csv
      rows: |
        links_in,links,reviewed_links,precision,lower,upper
        low,7,0,,,
        moderate,100,10,0.5,0.2366,0.7634
        best,900,10,1,0.7225,1
        linked,1000,20,0.95,0.6988,0.9763
        accepted,1007,20,,,
        no_longer_accepted,,2,,,
