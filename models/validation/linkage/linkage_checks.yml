models:
  - name: linkage_row_counts
    description: >
      One row per linkage input file, row status, year and combination of faulty columns, with its
      row count and the columns that have any value.

  - name: linkage_duplicates
    description: >
      One row per kind of linkage input record, set of files that repeat it, and first column on
      which they disagree, if any.

  - name: hes_problems
    description: >
      One row per HES file and fault in its postcodes, causes or person identifiers.

  - name: linkage_problems
    description: >
      One row per fault in the HES, postcode, casualty home and reference files, in the columns of
      `stats19_problems`.

  - name: linkage_gate
    description: >
      One row, with the kinds of record that have copies to merge. It fails if a problem blocks
      the linkage. Driving for work is not downstream of it.
