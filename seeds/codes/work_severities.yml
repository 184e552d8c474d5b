seeds:
  - name: work_severities
    description: One row per published severity and part that it adds up.
    config:
      column_types: {severity: varchar, severity_part: integer}
    columns:
      - name: severity_part
        description: >
          STATS19's code (1 killed, 2 serious, 3 slight, -1 not known), or 4 for DfT's adjusted
          probability that an injury was serious.
