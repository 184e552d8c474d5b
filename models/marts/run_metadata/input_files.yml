models:
  - name: input_files
    description: One row per file in the input directory, whether or not it was read.
    data_tests:
      - unique_key: {arguments: {columns: [file_name]}}
    columns:
      - {name: file_name, data_type: varchar, description: "The path within the input directory, then any zip member and sheet."}
      - {name: kind, data_type: varchar, description: "What the file holds, judged by its columns."}
      - {name: layout, data_type: varchar, description: The publisher's layout that it follows.}
      - {name: file_format, data_type: varchar, description: "`text`, `gzip`, `parquet` or `workbook`."}
      - {name: size_bytes, data_type: bigint, description: The size on disk.}
      - {name: sha256, data_type: varchar, description: The SHA-256 hash of a file that was read.}
      - {name: records, data_type: bigint, description: "Rows under the header, without empty ones."}
      - {name: reason_not_read, data_type: varchar, description: Why the file was not read. Null if it was.}
