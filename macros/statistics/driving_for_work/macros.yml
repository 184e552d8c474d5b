macros:
  - name: work_predictors
    description: The note's eleven predictors (Table 5) and the missing-age indicator, as a list.
  - name: work_category
    description: The number of a code's category in a breakdown, from `work_categories`.
  - name: work_result_flags
    description: The columns on every table of estimates that say which model and data made it.
  - name: work_validation_measures
    description: Tables A1 and A2, from a relation of out-of-fold predictions.
  - name: has_material_difference
    description: >
      Whether a force-neutral estimate differs from DfT's by more than `work_recording_tolerance`.
  - name: work_scenarios
    description: The assumptions under which a breakdown is summed, as a list of column names.
  - name: probability_of_any
    description: >
      An aggregate: 1 - product(1 - probability), the probability that at least one of a group of
      independent events happens (section 7.2 of the note).
  - name: sum_scenarios
    description: >
      A query that sums one measure and breakdown by geographic unit, year and severity, under each
      scenario. Sums are integer trillionths, so that row order changes no digit.
  - name: severity_label_columns
    description: The report's label and sort order for the column `severity`.
  - name: authority_grid_index
    description: The row or column of `authority_grid` that holds a latitude or longitude.
  - name: recorded_authority_key
    description: A hash of a collision's three authority columns, which may be null.
  - name: log_unknown_areas
    description: A post-hook that logs how many collisions have an unknown authority code.
  - name: work_interval_limit
    description: >
      The `lower` or `upper` 95% limit, from the columns `estimate`, `standard_error`, `minimum`,
      `maximum`, `force_neutral` and `has_recording_bias`.
  - name: stats19_label
    description: The label of a relation's column of STATS19 codes, or null.
  - name: work_category_label
    description: The name of a relation's numbered category in a breakdown.
  - name: work_severity_name
    description: "`killed`, `serious` or `slight`, for a severity code."
  - name: estimate_work
    description: The query that the three stored table macros `estimate_work_*` share.
  - name: select_supplied_columns
    description: A query of some columns of the relation that a table macro's parameter names.
  - name: find_missing_columns
    description: A query with a message for each required column that such a relation lacks.
  - name: find_key_problems
    description: A query with a message if such a relation repeats a key, or has an unknown one.
  - name: unnest_lsoa_range
    description: Each LSOA code from the column `first_lsoa` to `last_lsoa`, as a row.
  - name: previous_release
    description: A table of the previous release's database, which has no rows if none is given.
