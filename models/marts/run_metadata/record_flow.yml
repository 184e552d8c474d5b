models:
  - name: record_flow
    description: >
      One row per kind of record and the outcome that it ended with. The outcomes of each kind add
      up to the rows of its files in `input_files`.
    data_tests:
      - unique_key: {arguments: {columns: [kind, outcome]}}
    columns:
      - {name: kind, data_type: varchar, description: "`collisions`, `vehicles`, `casualties`, `hes_episodes` or `health_records`."}
      - {name: step, data_type: integer, description: The order in which outcomes are decided.}
      - {name: outcome, data_type: varchar, description: "Why the rows were left out, or where they ended."}
      - {name: records, data_type: bigint, description: How many rows of the files ended so.}
