models:
  - name: postcode_rows
    description: >
      One row per row of an NSPL or ONSPD file. `stg_postcodes` describes the columns.
