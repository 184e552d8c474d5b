# `make national-model` writes these from DfT's open files (Open Government Licence).
seeds:
  - name: national_work_model
    description: >
      One row per coefficient, level, knot, median, force-year and adjustment factor of the shipped
      model, which we fitted on national records. It has the content of a saved model.
    config:
      column_types:
        version: varchar
        part: varchar
        predictor: varchar
        level: integer
        value: double
        standard_error: double
        treatment: varchar
        records: bigint
        work_records: bigint
        position: integer
        covariance: double[]
        police_force: integer
        collision_year: integer
        is_active_user: boolean
        adjustment_group: varchar
        other_vehicles: bigint
        unknown_vehicles: bigint
        adjustment_factor: double

  - name: national_collisions
    description: >
      One row per current authority and year, with its collisions in the national files. It shows
      what an input lacks.
    config:
      column_types: {local_authority_code: varchar, collision_year: integer, collisions: integer}

  - name: national_casualty_flows
    description: >
      One row per pair of police force areas, with the people who lived in the first and were killed
      or seriously injured in the second.
    config:
      column_types: {home_force_area: varchar, collision_force_area: varchar, casualties: integer}

  - name: national_specifications
    description: >
      One row per force, month from 2024, and whether a collision has a known purpose. It gives the
      share under the 2024 specification, among collisions with no code that shows it.
    config:
      column_types:
        police_force: integer
        month_start: date
        has_known_purpose: boolean
        share_under_2024: double

  - name: national_other_shares
    description: >
      One row per force-year that actively uses Other, collision severity, vehicle group, and whether
      the vehicle has a casualty. It gives Other's share of the model's probabilities for vehicles
      recorded as Other or unknown.
    config:
      column_types:
        police_force: integer
        collision_year: integer
        collision_severity: integer
        adjustment_group: varchar
        has_casualty: boolean
        other_share: double

  - name: authority_grid
    description: >
      One row per west-to-east run of grid cells in which most collisions are in one current
      authority. A cell is 0.01 degrees square.
    config:
      column_types:
        grid_row: integer
        first_column: integer
        last_column: integer
        local_authority_code: varchar
