# A source is a subdirectory of the input directory, and a table is a kind of file in it. Files are
# recognised by their columns, so a table's relation holds only its kind, for its `base_` model.
sources:
  - name: stats19
    description: Police records of injury collisions, in `stats19/`, as DfT publishes or licenses them.
    config: &files
      meta: {external_location: "(select '{name}' as kind)"}
    tables:
      - {name: collisions, description: "One row per collision."}
      - {name: vehicles, description: "One row per vehicle in a collision."}
      - {name: casualties, description: "One row per person hurt."}
      - {name: casualty_homes, description: "One row per casualty, with the home postcode or LSOA. Optional."}
      - {name: severity_adjustments, description: "DfT's lookup of adjusted severity, one row per casualty. Optional."}

  - name: hes
    description: NHS England's Hospital Episode Statistics for admitted patient care, in `hes/`.
    config: *files
    tables:
      - {name: hes_episodes, description: "One row per consultant episode."}
      - {name: hes_diagnoses, description: "One row per diagnosis of an episode. Optional."}

  - name: health_records
    description: Admissions from any other source, such as a trauma registry, in `health_records/`.
    config: *files
    tables:
      - {name: health_records, description: "One row per admission. Optional."}

  - name: postcodes
    description: ONS geography, in `postcodes/`.
    config: *files
    tables:
      - {name: postcodes, description: "The NSPL or ONSPD, one row per postcode."}
      - {name: lsoa_centres, description: "One row per LSOA, with its centre. Optional."}

  - name: reference_links
    description: Links made by other means, in `reference_links/`.
    config: *files
    tables:
      - {name: reference_links, description: "An independent linkage, or filled-in review sheets. Optional."}
