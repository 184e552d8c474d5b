models:
  - name: linkage_band_counts
    description: >
      One row per period and confidence band: the accepted links of traffic admissions, beside
      DfT's.
    data_tests:
      - unique_key:
          arguments: {columns: [period, band_order]}
    columns:
      - name: period
        data_type: varchar
        description: The year of admission, or `all`.
      - name: band_order
        data_type: integer
        description: 1 for the worst band, rising to the best.
      - name: confidence_band
        data_type: varchar
        description: '{{ doc("confidence_band") }}'
      - name: is_linked
        data_type: boolean
        description: True if links in this band count as linked.
      - name: links
        data_type: bigint
        description: Accepted links in the band.
      - name: share
        data_type: double
        description: The band's share of the period's accepted links.
      - name: dft_links
        data_type: bigint
        description: '{{ doc("linkage_dft_figure") }}'
      - name: dft_share
        data_type: double
        description: '{{ doc("linkage_dft_figure") }}'
      - name: is_part_year
        data_type: boolean
        description: '{{ doc("linkage_is_part_year") }}'
      - name: linkage_method
        data_type: varchar
        description: '{{ doc("linkage_method") }}'
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
