seeds:
  - name: stats19_codes
    description: >
      One row per code of each STATS19 field that the project reads. From DfT's 2024 open data
      guide (Crown copyright, Open Government Licence), with junction 19 and vehicle and casualty
      type 33 added from later releases.
    config:
      column_types: {field: varchar, code: integer, label: varchar, other_labels: varchar}
    columns:
      - {name: field, description: DfT's current name for the field.}
      - {name: code, description: The code.}
      - {name: label, description: "DfT's label, which files may hold in place of the code."}
      - {name: other_labels, description: "Other spellings that files hold, separated by `|`."}
