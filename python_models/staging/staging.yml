models:
  - name: stats19_files
    description: >
      One row per file in `stats19/` or outside every source, with how to read it or why it is not
      read.
    columns: &manifest_columns
      - {name: file_id, description: "Unique across both manifests."}
      - {name: file_name, description: "The path within the input directory, then any zip member and sheet."}
      - {name: kind, description: "What the file holds. Null if it is not read."}
      - {name: layout, description: "The publisher's layout."}
      - {name: file_format, description: "`text`, `gzip`, `parquet` or `workbook`."}
      - {name: size_bytes, description: "The size of the file on disk."}
      - {name: sha256, description: "The hash of the file on disk."}
      - {name: reason_not_read, description: "Why it is not read."}
      - {name: column_names, description: "The columns of the `input_columns` seed that it has."}
      - {name: first_year, description: "The first STATS19 year that is stored."}
      - {name: path, description: "The absolute path."}
      - {name: member, description: "The zip member, if any."}
      - {name: sheet, description: "The worksheet, if any."}
      - {name: header, description: "JSON: the header's line, separator and names, and the index of each column."}

  - name: linkage_files
    description: >
      One row per file in `hes/`, `postcodes/` and `reference_links/`.
    columns: *manifest_columns

  - name: base_collisions
    config: &large
      materialized: uncompressed_table
      meta:
        uncompressed_columns:
          [collision_index, casualty_postcode, epikey, token_person_id, homeadd, diagnoses, provspnops, pcds]
    description: &base_description >
      One row per record of the source, typed and checked, in the columns that the `input_columns`
      seed lists. Each file also has a row for each other `row_status`.
    columns: &base_columns
      - {name: file_id, description: "The file, in its manifest."}
      - {name: row_status, description: "`kept` for a record. Otherwise why rows were counted and not stored: `footer`, `repeated_header`, `early_year`, `other_cause` or `no_cause`."}
      - {name: row_count, description: "1 for a record, or the number of such rows."}
      - {name: unreadable_columns, description: "A bitmask, over the kind's columns in order of name, of values that became null."}
      - {name: unknown_code_columns, description: "The same for codes that no seed lists, which are kept."}
      - {name: ambiguous_columns, description: "The same for values that two formats read differently."}

  - {name: base_vehicles, config: *large, description: *base_description, columns: *base_columns}
  - {name: base_casualties, config: *large, description: *base_description, columns: *base_columns}
  - {name: base_casualty_homes, config: *large, description: *base_description, columns: *base_columns}
  - {name: base_severity_adjustments, description: *base_description, columns: *base_columns}
  - {name: base_hes_episodes, config: *large, description: *base_description, columns: *base_columns}
  - {name: base_health_records, description: *base_description, columns: *base_columns}
  - {name: base_hes_diagnoses, description: *base_description, columns: *base_columns}
  - {name: base_postcodes, config: *large, description: *base_description, columns: *base_columns}
  - {name: base_lsoa_centres, description: *base_description, columns: *base_columns}
  - {name: base_reference_links, description: *base_description, columns: *base_columns}

  - name: grid_positions
    description: >
      One row per National Grid position of a collision that has no latitude, converted to WGS84.
