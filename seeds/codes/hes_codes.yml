seeds:
  - name: hes_codes
    description: >
      One row per code of each coded HES field that the project reads, from NHS England's technical
      output specification, version 1.15. The Health Foundation's pipeline writes ADMIMETH 2A to 2D
      as 66 to 69. The field `road_user` is of health records: each code is an ICD-10 cause that
      says only that this kind of road user was hurt in traffic.
    config:
      column_types: {field: varchar, code: varchar, label: varchar, other_labels: varchar}
    columns:
      - {name: field, description: "The field's name, in lower case."}
      - {name: code, description: The code.}
      - {name: label, description: "Its meaning, in short."}
      - {name: other_labels, description: "Other spellings that files hold, separated by `|`."}
