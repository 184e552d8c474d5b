models:
  - name: publication_record_flow
    description: >
      One row per kind of record and outcome: `record_flow`, with disclosure control on hospital counts.
    constraints: [{type: unique, columns: [kind, category]}]
    columns:
      - {name: kind, data_type: varchar, description: The kind of record.}
      - {name: category, data_type: varchar, description: "{{ doc('publication_category') }}"}
      - {name: category_order, data_type: integer, description: "{{ doc('publication_category_order') }}"}
      - {name: records, data_type: bigint, description: "Exact for police records. Rounded, or null if suppressed, for hospital records."}
      - {name: is_suppressed, data_type: boolean, description: "{{ doc('publication_is_suppressed') }}"}
      - {name: is_simulated, data_type: boolean, description: "{{ doc('is_simulated') }}"}
