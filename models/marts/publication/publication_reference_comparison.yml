models:
  - name: publication_reference_comparison
    description: >
      One row per cell of `linkage_reference_comparison`, with disclosure control. Empty without
      `reference_links/`.
    constraints: [{type: unique, columns: [is_accepted, category]}]
    columns:
      - {name: is_accepted, data_type: boolean, description: "Whether we accepted a link for these admissions."}
      - {name: category, data_type: varchar, description: "{{ doc('publication_category') }}"}
      - {name: category_order, data_type: integer, description: "{{ doc('publication_category_order') }}"}
      - {name: admissions, data_type: bigint, description: "Admissions that the reference examined, rounded. Null if suppressed."}
      - {name: is_suppressed, data_type: boolean, description: "{{ doc('publication_is_suppressed') }}"}
      - {name: is_simulated, data_type: boolean, description: "{{ doc('is_simulated') }}"}
