models:
  - name: linkage_shifted_links
    description: >
      The negative control: one row per link that an admission would have made, in place of its real
      outcome, with its date shifted by whole weeks. Every such link is false.

unit_tests:
  - name: a_shifted_link_counts_only_if_it_beats_the_real_best_candidate
    description: >
      Each admission has a candidate with its postcode in two of four shifted weeks, scoring 11.77
      and 11.13. Admission 1 has no real candidate, 2 a better one, and 3 one that ties.
    model: linkage_shifted_links
    overrides:
      macros:
        fetch_rows: [{minimum_margin: 6}]
        get_weights:
          age: {within: [[0, 129]], beyond: -491}
          date: {within: [[0, 84], [1, 20]], beyond: -504}
          class: {agree: 53, disagree: -277, not_compared: 0}
          type: {agree: 193, disagree: -391, not_compared: 0}
          severity: {agree: 217, disagree: -300, not_compared: 0}
          other_vehicle: {agree: 71, disagree: -217, not_compared: 0}
          postcode: {within: [[0, 964], [2, 797]], beyond: -274, not_compared: 0}
          distance: {within: [[2, 845], [10, 613]], beyond: 174, not_compared: 0}
          threshold: {with_postcode: 700, without_postcode: 600}
    given:
      - {input: ref('linkage_level_weights'), rows: []}
      - input: ref('linkage_bands')
      - input: ref('linkage_date_shifts')
        format: sql
        rows: |
          select date '2017-06-01' as admission_date, range::integer as weeks,
            weeks as shift_number, 4 as shift_count
          from range(1, 5)
      - input: ref('linkage_admissions')
        format: csv
        rows: |
          admission_row,admission_date,is_comparable,block_key,postcode,postcode_mask
          1,2017-06-01,true,30,AB12CD,0
          2,2017-06-01,true,30,AB12CD,0
          3,2017-06-01,true,30,AB12CD,0
      - input: ref('linkage_casualties')
        rows:
          - {casualty_row: 1, block_key: 7198, has_postcode: true, postcode: AB12CD, postcode_mask: 0}
          - {casualty_row: 2, block_key: 13342, has_postcode: true, postcode: AB12CD, postcode_mask: 0}
      - input: ref('linkage_scored_links')
        rows:
          - {admission_row: 2, score: 17.11, is_accepted: true}
          - {admission_row: 3, score: 11.77, is_accepted: true}
    expect:
      rows:
        - {admission_row: 1, band_order: 4, expected_links: 0.25}
        - {admission_row: 1, band_order: 4, expected_links: 0.3333333333333333}
        - {admission_row: 3, band_order: 2, expected_links: 0.125}
