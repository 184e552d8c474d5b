name: road_casualties
version: 0.5.1
profile: road_casualties
require-dbt-version: [">=1.12.0", "<1.13.0"]

model-paths: [models, python_models]

flags:
  send_anonymous_usage_stats: false
  # dbt's hint is to skip unchanged models, which would miss a change to the input files.
  hints_enabled: false
  # A partial build runs a test only if it has built all that the test reads.
  indirect_selection: buildable
  # Logging each statement slows a build. For that, give --log-level-file debug.
  log_level_file: info

# docs/settings.md explains each setting. Override one with: dbt build --vars '{name: value}'
vars: &settings
  input_column_names: {}
  input_bad_value_share: 0.01
  input_always_read_postcodes: false
  admission_extra_columns: null

  work_first_year: null
  work_last_year: null
  work_earliest_default_year: 2016
  work_default_year_count: 10
  work_other_minimum_count: 100
  work_other_minimum_share: 0.1
  work_other_last_year: 2023
  work_force_minimum_records: 100
  work_level_minimum_records: 30
  work_few_forces: 10
  work_reliable_margin: 0.25
  work_reliable_minimum_records: 30
  work_recording_tolerance: 0.1
  work_adjustment_factors: derived
  work_model: logistic
  work_model_source: auto
  work_model_file: null
  work_save_model_to: null
  work_first_provisional_year: null
  work_cost_version: ras4001_2025

  linkage_first_year: 2005
  linkage_weight_version: dft_2026
  linkage_age_tolerance_years: 2
  linkage_admission_delay_days: 1
  linkage_repeat_admission_days: 14
  linkage_distance_with_postcode: false
  linkage_fatal_is_serious: true
  linkage_lowest_linked_band: moderate
  linkage_block_limit: 5000
  linkage_method: auto
  linkage_review_sheet: null
  linkage_review_per_band: 50
  linkage_review_seed: 1
  linkage_review_blind: true
  linkage_police_areas: null
  linkage_hospital_areas: null
  linkage_unknown_stay_share: 0.01
  linkage_alert_change: 0.05

  learned_minimum_probability: 0.7
  learned_weights_file: null
  learned_save_weights_to: null

  clinical_map_version: icdpic_gem_2
  clinical_map_file: null

  disclosure_suppress_below: 8
  disclosure_round_to: 5
  disclosure_suppress_zero: false

  report_title: null
  report_publisher: null
  report_date: null
  report_contact: null
  report_previous_database: null

on-run-start: "{{ begin_build() }}"
on-run-end: ["{{ record_user_tables() }}", "{{ end_build(results) }}"]

seeds:
  road_casualties:
    +schema: seeds
    # Otherwise dbt keeps the columns that an earlier release gave the table.
    +full_refresh: true

models:
  road_casualties:
    +materialized: table
    staging:
      +schema: staging
    validation:
      +schema: staging
      records:
        +materialized: view
      settings:
        +schema: settings
        input_settings:
          +meta: {project_vars: *settings}
    intermediate:
      driving_for_work: &driving_for_work
        +schema: driving_for_work
      linkage:
        +schema: linkage
      linkage_quality: &linkage_quality
        +schema: linkage_quality
      learned_linkage: &learned_linkage
        +schema: learned_linkage
      run_metadata:
        +schema: run_metadata
    marts:
      +schema: main
      +contract: {enforced: true}
      +persist_docs: {relation: true, columns: true}
    # The directories of python_models/.
    settings:
      +schema: settings
    driving_for_work: *driving_for_work
    linkage_quality: *linkage_quality
    learned_linkage: *learned_linkage
