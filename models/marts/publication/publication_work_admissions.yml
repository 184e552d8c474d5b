models:
  - name: publication_work_admissions
    description: >
      One row per group of traffic admissions: `work_admissions`, with disclosure control. Bed days
      are left out, since one long stay can dominate them.
    constraints: [{type: unique, columns: [dimension, category]}]
    columns:
      - {name: dimension, data_type: varchar, description: "What the groups differ by, or `all` for the total."}
      - {name: category, data_type: varchar, description: "{{ doc('publication_category') }}"}
      - {name: category_order, data_type: integer, description: "{{ doc('publication_category_order') }}"}
      - {name: is_part_year, data_type: boolean, description: "{{ doc('linkage_is_part_year') }}"}
      - {name: estimate, data_type: bigint, description: "Work-related admissions, weighted to all traffic admissions and rounded."}
      - {name: linked_estimate, data_type: bigint, description: "Work-related admissions among the links, rounded."}
      - {name: lower, data_type: bigint, description: "{{ doc('publication_lower') }}"}
      - {name: linked_lower, data_type: bigint, description: "The lower limit for `linked_estimate`, rounded down."}
      - {name: upper, data_type: bigint, description: "{{ doc('publication_upper') }}"}
      - {name: linked_upper, data_type: bigint, description: "Its upper limit, rounded up."}
      - {name: is_suppressed, data_type: boolean, description: "{{ doc('publication_is_suppressed') }}"}
      - {name: is_simulated, data_type: boolean, description: "{{ doc('is_simulated') }}"}
