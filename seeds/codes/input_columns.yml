seeds:
  - name: input_columns
    description: >
      One row per column that the project reads from each kind of input file. No other column is
      read.
    config:
      column_types: {other_names: varchar, valid_values: varchar, missing_values: varchar}
    columns:
      - {name: kind, description: The kind of file.}
      - name: column_name
        description: The column's usual name. Case, spaces and punctuation are ignored.
      - name: other_names
        description: Other names, in order of preference. `#` stands for a number.
      - {name: value_type, description: How values are parsed.}
      - name: valid_values
        description: The lowest and highest number, or a regular expression for text.
      - {name: missing_values, description: "What stands for not known, besides blanks and -1. `_` is a space."}
      - name: required_as
        description: A file needs one column from each group named here, with values in every year.
      - name: tolerance
        description: >
          How many unreadable values the build accepts: `none` (nor blanks), `blank` (blanks
          only), `few` (up to `input_bad_value_share`) or `any` (unless no value is readable).
      - name: is_linkage_only
        description: Whether a file or year with no value in the column stops only the linkage.
      - {name: needed_for, description: What the column is used for.}
