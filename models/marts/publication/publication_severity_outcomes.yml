models:
  - name: publication_severity_outcomes
    description: >
      One row per group of links, police severity and outcome: `police_severity_outcomes`, with
      disclosure control. Fatal and serious are apart only in the total.
    constraints: [{type: unique, columns: [dimension, category, police_severity, measure]}]
    columns:
      - {name: dimension, data_type: varchar, description: "What the groups differ by, or `all` for the total."}
      - {name: category, data_type: varchar, description: "{{ doc('publication_category') }}"}
      - {name: category_order, data_type: integer, description: "{{ doc('publication_category_order') }}"}
      - {name: police_severity, data_type: varchar, description: "`fatal_or_serious`, `slight`, `fatal` or `serious`."}
      - {name: measure, data_type: varchar, description: "`mais3_plus`, `short_stay` (0 or 1 days) or `died`."}
      - {name: linked, data_type: bigint, description: "Linked traffic admissions, rounded. Null if suppressed."}
      - {name: admissions, data_type: bigint, description: "Those with the outcome, rounded. Null if suppressed."}
      - {name: low, data_type: bigint, description: "{{ doc('publication_low') }}"}
      - {name: high, data_type: bigint, description: "{{ doc('publication_high') }}"}
      - {name: is_suppressed, data_type: boolean, description: "{{ doc('publication_is_suppressed') }}"}
      - {name: is_part_year, data_type: boolean, description: "{{ doc('linkage_is_part_year') }}"}
      - {name: share, data_type: double, description: "Rounded admissions over rounded links."}
      - {name: is_simulated, data_type: boolean, description: "{{ doc('is_simulated') }}"}
