models:
  - name: selected_method
    description: >
      One row, with the method that the quality tables describe, both methods' status codes, and the
      lowest band that counts as linked.

unit_tests:
  - name: auto_selects_the_learned_method_for_an_extract_without_postcodes
    model: selected_method
    given:
      - {input: ref('input_sources'), rows: []}
      - input: ref('linkage_bands')
      - {input: ref('linkage_settings'), rows: [{linkage_method: auto}]}
      - {input: ref('linkage_status'), rows: [{status: no_postcode_column}, {status: run}]}
      - {input: ref('learned_status'), rows: [{has_failed: false}, {has_failed: true}]}
    expect:
      rows:
        - {published_status: no_postcode_column, linkage_method: learned, lowest_linked_band_order: 0}
        - {published_status: no_postcode_column, linkage_method: published, lowest_linked_band_order: 3}
        - {published_status: run, linkage_method: published, lowest_linked_band_order: 3}
        - {published_status: run, linkage_method: published, lowest_linked_band_order: 3}
