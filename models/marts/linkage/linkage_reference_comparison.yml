models:
  - name: linkage_reference_comparison
    description: >
      One row per cell or summary of the two-by-two comparison of accepted links with the linkage
      in `reference_links/`, beside DfT's comparison with ambulance records. Empty with no
      reference.
    data_tests:
      - unique_key:
          arguments: {columns: [measure]}
    columns:
      - name: measure_order
        data_type: integer
        description: The order in which to read the rows.
      - name: measure
        data_type: varchar
        description: >
          `compared`; its four cells; `agreement` on whether there is a link; `same_casualty` and
          `different_casualty`; and counts of reference rows whose admission (left out) or
          casualty (kept, as a link we cannot make) is not in this linkage.
      - name: records
        data_type: bigint
        description: Admissions.
      - name: share
        data_type: double
        description: >
          The share of those compared; for the same or a different casualty, of those that both
          linked.
      - name: dft_records
        data_type: bigint
        description: '{{ doc("linkage_dft_figure") }}'
      - name: dft_share
        data_type: double
        description: '{{ doc("linkage_dft_figure") }}'
      - name: linkage_method
        data_type: varchar
        description: '{{ doc("linkage_method") }}'
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'

unit_tests:
  - name: dfts_counts_give_its_91_and_99_percent
    model: linkage_reference_comparison
    given:
      - {input: ref('selected_method'), rows: []}
      - input: ref('dft_linkage_figures')
        rows:
          - {figure: reference, category: agreement, share: 0.91}
          - {figure: reference, category: same_casualty, share: 0.99}
      # Admissions 0-211 neither, 212-239 the reference alone, 240-260 ours alone, 261-555 both.
      - input: ref('linkage_reference')
        format: sql
        rows: |
          select range as admission_row, range between 212 and 239 or range > 260
            as is_reference_linked, if(is_reference_linked, range, null) as reference_row
          from range(557)
      - input: ref('linkage_admission_groups')
        format: sql
        rows: |
          select range as admission_row, range >= 240 as is_accepted,
            case when range > 552 then 0 when is_accepted then range end as casualty_row
          from range(556)
    expect:
      rows:
        - {measure: compared, records: 556, share: 1, dft_share: null}
        - {measure: neither_linked, records: 212, share: 0.3813, dft_share: null}
        - {measure: only_reference_linked, records: 28, share: 0.0504, dft_share: null}
        - {measure: only_we_linked, records: 21, share: 0.0378, dft_share: null}
        - {measure: both_linked, records: 295, share: 0.5306, dft_share: null}
        - {measure: agreement, records: 507, share: 0.9119, dft_share: 0.91}
        - {measure: same_casualty, records: 292, share: 0.9898, dft_share: 0.99}
        - {measure: different_casualty, records: 3, share: 0.0102, dft_share: null}
        - {measure: admission_not_in_linkage, records: 1, share: null, dft_share: null}
        - {measure: casualty_not_in_linkage, records: 0, share: null, dft_share: null}
