models:
  - name: run_record
    description: >
      One row per fact about how these results were made: whether the data is real, every setting,
      a checksum of each seed that defines a method, each method's notes, and the software. It holds
      nothing from the clock, so that two builds of the same inputs agree.
    data_tests:
      - unique_key: {arguments: {columns: [section, item]}}
    columns:
      - {name: section, data_type: varchar, description: "`data`, `settings`, `seeds`, `software`, or a method."}
      - {name: item, data_type: varchar, description: "The setting, seed, package or fact."}
      - {name: value, data_type: varchar, description: "Its value, as text. Null for a setting left unset."}
