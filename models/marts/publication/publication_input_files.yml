models:
  - name: publication_input_files
    description: One row per input file that was read, with row counts for the police files only.
    data_tests:
      - unique_key: {arguments: {columns: [file_name]}}
    columns:
      - {name: file_name, data_type: varchar, description: "The file, within the input directory."}
      - {name: kind, data_type: varchar, description: What its rows are.}
      - {name: records, data_type: bigint, description: "Its rows, if it is one of DfT's three tables."}
      - {name: sha256, data_type: varchar, description: "A checksum, to tell one release of a file from another."}
      - {name: is_simulated, data_type: boolean, description: "{{ doc('is_simulated') }}"}
