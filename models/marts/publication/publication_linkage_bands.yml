models:
  - name: publication_linkage_bands
    description: >
      One row per confidence band of traffic admissions, and one for those with no accepted link,
      with disclosure control.
    constraints: [{type: unique, columns: [is_linked, category]}]
    columns:
      - {name: is_linked, data_type: boolean, description: Whether the row counts as linked in the main results.}
      - {name: category, data_type: varchar, description: "{{ doc('publication_category') }}"}
      - {name: category_order, data_type: integer, description: "{{ doc('publication_category_order') }}"}
      - {name: admissions, data_type: bigint, description: "{{ doc('publication_admissions') }}"}
      - {name: is_suppressed, data_type: boolean, description: "{{ doc('publication_is_suppressed') }}"}
      - {name: share_of_links, data_type: double, description: "The band over all bands, from rounded counts. Null if any band is suppressed."}
      - {name: dft_share_of_links, data_type: double, description: The share that DfT published for England.}
      - {name: is_simulated, data_type: boolean, description: "{{ doc('is_simulated') }}"}

unit_tests:
  - name: a_small_linked_band_causes_secondary_suppression_of_another_linked_band
    model: publication_linkage_bands
    given:
      - input: ref('input_sources')
        rows: []
      - input: ref('disclosure_settings')
        rows: [{disclosure_suppress_below: 8, disclosure_round_to: 5, disclosure_suppress_zero: false}]
      - input: ref('publication_linkage_rates')
        rows: [{dimension: all, category: All, is_suppressed: false}]
      - input: ref('linkage_rates')
        rows:
          - {dimension: all, admissions: 500}
      - input: ref('linkage_band_counts')
        format: csv
        rows: |
          period,band_order,confidence_band,is_linked,links
          all,2,low,false,9
          all,3,moderate,true,3
          all,4,high,true,50
          all,5,best,true,101
    expect:
      format: csv
      rows: |
        category,admissions,share_of_links
        no accepted link,335,
        low,10,
        moderate,,
        high,,
        best,100,
