sources:
  - name: areas
    description: Population, traffic and boundaries, in `areas/`, as ONS and DfT publish them.
    config:
      meta: {external_location: "(select '{name}' as kind)"}
    tables:
      - {name: area_files, description: "Each file is optional, and is recognised by its content."}

models:
  - name: area_files
    description: >
      One row per table or other file in `areas/`, with the columns of `input_files`. `contents`
      holds its records, under the publisher's area codes.
