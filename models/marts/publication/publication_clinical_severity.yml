models:
  - name: publication_clinical_severity
    description: >
      One row per MAIS group of traffic admissions, with disclosure control. `Not scored` is
      indeterminate or without an injury code. MAIS is approximate, and has had no clinical review.
    constraints: [{type: unique, columns: [category]}]
    columns:
      - {name: category, data_type: varchar, description: "{{ doc('publication_category') }}"}
      - {name: category_order, data_type: integer, description: "{{ doc('publication_category_order') }}"}
      - {name: admissions, data_type: bigint, description: "{{ doc('publication_admissions') }}"}
      - {name: low, data_type: bigint, description: "{{ doc('publication_low') }}"}
      - {name: high, data_type: bigint, description: "{{ doc('publication_high') }}"}
      - {name: linked, data_type: bigint, description: "Those linked to a police record, rounded. Null if suppressed."}
      - {name: linkage_rate, data_type: double, description: "Rounded links over rounded admissions, adjusted by `linkage_border_flows`."}
      - {name: is_suppressed, data_type: boolean, description: "{{ doc('publication_is_suppressed') }}"}
      - {name: is_simulated, data_type: boolean, description: "{{ doc('is_simulated') }}"}
