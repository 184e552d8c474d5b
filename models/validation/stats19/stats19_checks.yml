models:
  - name: stats19_row_counts
    description: >
      One row per STATS19 file, row status, year and combination of faulty columns, with its row
      count and the columns that have any value.

  - name: stats19_duplicates
    description: >
      One row per kind of STATS19 record, set of files that repeat it, and first column on which
      they disagree, if any.

  - name: stats19_join_problems
    description: >
      One row per file and way in which the three STATS19 tables do not fit together.

  - name: stats19_problems
    description: >
      One row per fault in the STATS19 files. It can be queried after the gate has stopped a
      build.
    columns:
      - {name: file_names, description: "The file or files."}
      - {name: column_name, description: "The column, by its name in the `input_columns` seed."}
      - {name: records, description: "How many rows have the fault."}
      - {name: problem_code, description: "The kind of fault. Code branches on this, never on the wording."}
      - {name: problem, description: "What is wrong."}
      - {name: remedy, description: "What to do."}
      - {name: is_blocking, description: "Whether it closes a gate."}
      - {name: is_linkage_only, description: "Whether that is only the linkage gate."}
      - {name: message, description: "The above as one line."}

  - name: stats19_gate
    description: >
      One row, with the kinds of record that have copies to merge. It fails if a STATS19 problem
      is blocking, and every method is downstream of it.
