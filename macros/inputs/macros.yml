macros:
  - name: fetch_rows
    description: >
      The rows of a relation as dictionaries, at compile time. It is empty at parse time, in a
      unit test and before the relation is built.
    arguments: [{name: relation}, {name: clauses}]
  - name: is_simulated
    description: >
      SQL for whether results from STATS19 alone (`stats19`) or from both sources (`linkage`) are
      simulated.
    arguments: [{name: source}]
  - name: icd10_codes
    description: >
      SQL for the four-character ICD-10 codes in a list, in order, without dots or fillers. An open
      fracture keeps its fifth character, 1.
    arguments: [{name: text}]
  - name: get_record_key
    description: >
      The columns that identify a record of this kind.
    arguments: [{name: kind}]
  - name: record_columns
    description: >
      SQL that selects a record's own columns, except those that match the pattern `excluded`.
    arguments: [{name: excluded}]
  - name: find_duplicates
    description: >
      A query that counts repeated keys, by their files and the first column on which the copies
      disagree.
    arguments: [{name: kind}, {name: relation}]
  - name: one_row_per_key
    description: >
      A query for each record once. Copies agree, or the gate has failed, so merging them only
      fills in the columns that one layout lacks. If the gate lists no copies, nothing is grouped.
    arguments: [{name: kind}, {name: relation}, {name: gate}]
  - name: count_rows
    description: >
      A query that counts a base model's rows by file, status, the SQL expression `year` and
      faulty columns, and lists the columns that have any value.
    arguments: [{name: kind}, {name: year}]
  - name: find_file_problems
    description: >
      A query for the faults that any kind of file can have: unreadable or ambiguous values,
      unknown codes, empty columns, footers, conflicting copies and no rows.
    arguments: [{name: row_counts}, {name: duplicates}, {name: manifest}, {name: kinds}]
  - name: error_count_floor
    description: >
      The number of bad values that a column may always have, unless they are most of it.
  - name: exceeds_error_threshold
    description: >
      SQL for whether `records` bad values out of `total` stop the build.
    arguments: [{name: records}, {name: total}]
  - name: describe_problems
    description: A query that gives each row of `problems` its file names and its message.
  - name: gate
    description: >
      A query that fails with the first `limit` messages of `problems`, or else returns the kinds
      in `duplicates`.
    arguments: [{name: problems}, {name: duplicates}, {name: limit}]
  - name: describe_area_files
    description: >
      A query for the rows of `input_files` that are in `areas/`.
  - name: describe_files
    description: >
      A query for the rows of `input_files`.
    arguments: [{name: manifest}, {name: row_counts}]
  - name: publish_input_files
    description: >
      A query for the files that were read, with row counts for police files only.
    arguments: [{name: input_files}, {name: source}]
  - name: publish_run_record
    description: >
      A query for the items of a run record that hold no hospital count or directory name.
    arguments: [{name: run_record}, {name: source}]
