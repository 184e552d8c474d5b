models:
  - name: input_problems
    description: >
      One row per fault found in an input file and column. A build that finished lists only the
      faults that were few enough to accept; any other stops the build before either method runs.
    data_tests:
      - unique_key: {arguments: {columns: [file_names, column_name, problem], nullable: [column_name]}}
    columns:
      - {name: file_names, data_type: varchar, description: "The file or files, within the input directory."}
      - {name: column_name, data_type: varchar, description: "The column, by its name in the `input_columns` seed."}
      - {name: records, data_type: bigint, description: How many rows have the fault.}
      - {name: problem, data_type: varchar, description: What is wrong with those rows.}
      - {name: remedy, data_type: varchar, description: What to do about it.}
      - {name: stops_build, data_type: boolean, description: Whether the fault stops the build.}
