models:
  - name: publication_unrecorded_admissions
    description: >
      One row per population and group: `unrecorded_admissions`, with disclosure control. Some are
      outside STATS19's scope, so this is not police completeness.
    constraints: [{type: unique, columns: [population, dimension, category]}]
    columns:
      - {name: population, data_type: varchar, description: "`all` traffic admissions, or those with `mais3_plus`."}
      - {name: dimension, data_type: varchar, description: "What the groups differ by, or `all` for the total."}
      - {name: category, data_type: varchar, description: "{{ doc('publication_category') }}"}
      - {name: category_order, data_type: integer, description: "{{ doc('publication_category_order') }}"}
      - {name: admissions, data_type: bigint, description: "{{ doc('publication_admissions') }}"}
      - {name: estimate, data_type: bigint, description: "Those with no police record, rounded. Null if suppressed."}
      - {name: lower, data_type: bigint, description: "{{ doc('publication_lower') }}"}
      - {name: upper, data_type: bigint, description: "{{ doc('publication_upper') }}"}
      - {name: low, data_type: bigint, description: "{{ doc('publication_low') }}"}
      - {name: high, data_type: bigint, description: "{{ doc('publication_high') }}"}
      - {name: share, data_type: double, description: "The rounded estimate over rounded admissions."}
      - {name: is_suppressed, data_type: boolean, description: "{{ doc('publication_is_suppressed') }}"}
      - {name: is_part_year, data_type: boolean, description: "{{ doc('linkage_is_part_year') }}"}
      - {name: is_simulated, data_type: boolean, description: "{{ doc('is_simulated') }}"}
