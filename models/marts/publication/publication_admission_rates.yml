models:
  - name: publication_admission_rates
    description: >
      One row per group of police casualties: `casualty_admission_rates`, with disclosure control.
    constraints: [{type: unique, columns: [dimension, category]}]
    columns:
      - {name: dimension, data_type: varchar, description: "What the groups differ by, or `all` for the total."}
      - {name: category, data_type: varchar, description: "{{ doc('publication_category') }}"}
      - {name: category_order, data_type: integer, description: "{{ doc('publication_category_order') }}"}
      - {name: casualties, data_type: bigint, description: "Police casualties, rounded. Null if suppressed."}
      - {name: estimate, data_type: bigint, description: "Those admitted to hospital, rounded. Null if suppressed."}
      - {name: lower, data_type: bigint, description: "{{ doc('publication_lower') }}"}
      - {name: upper, data_type: bigint, description: "{{ doc('publication_upper') }}"}
      - {name: rate, data_type: double, description: "The rounded estimate over rounded casualties."}
      - {name: rate_lower, data_type: double, description: "`lower` over rounded casualties."}
      - {name: rate_upper, data_type: double, description: "`upper` over rounded casualties."}
      - {name: is_suppressed, data_type: boolean, description: "{{ doc('publication_is_suppressed') }}"}
      - {name: is_part_year, data_type: boolean, description: "{{ doc('linkage_is_part_year') }}"}
      - {name: is_simulated, data_type: boolean, description: "{{ doc('is_simulated') }}"}
