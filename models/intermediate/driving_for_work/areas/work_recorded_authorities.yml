models:
  - name: work_recorded_authorities
    description: >
      One row per combination of authority codes or names in the collision files, with the current
      authorities that they name.
    columns:
      - name: recorded_authority_key
        data_tests: [unique]
