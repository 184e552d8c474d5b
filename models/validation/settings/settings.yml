# Every setting has one rule here, which the start hook checks before any node runs.
#   type            boolean, integer, double, varchar or mapping
#   optional        null is allowed
#   range           the lowest and highest value
#   at_least        another setting that it may not be below
#   options         the allowed values; options_from adds those of <seed>.<column>
#   is_input_file   it names a file that must exist, and whose content the results depend on
#   is_database     it names the database of an earlier, complete build
models:
  - name: input_settings
    description: >
      One row, with the settings for reading files and the first STATS19 year that is stored.
    config:
      meta:
        rules:
          input_column_names: {type: mapping}
          input_bad_value_share: &share {type: double, range: [0, 1]}
          input_always_read_postcodes: &boolean {type: boolean}
          admission_extra_columns: &optional_text {type: varchar, optional: true}

  - name: work_settings
    description: One row, with the settings for driving for work.
    config:
      meta:
        rules:
          work_first_year: {type: integer, range: [1979, 2200], optional: true}
          work_last_year: {type: integer, range: [1979, 2200], optional: true, at_least: work_first_year}
          work_earliest_default_year: &year {type: integer, range: [1979, 2200]}
          work_default_year_count: {type: integer, range: [1, 200]}
          work_other_minimum_count: &count {type: integer, range: [0, 1000000000]}
          work_other_minimum_share: *share
          work_other_last_year: *year
          work_force_minimum_records: *count
          work_level_minimum_records: *count
          work_few_forces: *count
          work_reliable_margin: *share
          work_reliable_minimum_records: *count
          work_recording_tolerance: *share
          work_adjustment_factors:
            {type: varchar, options: [derived], options_from: dft_work_adjustment_factors.version}
          work_model: {type: varchar, options: [logistic, boosted]}
          work_model_source: {type: varchar, options: [auto, input, national]}
          work_model_file: &input_file {type: varchar, optional: true, is_input_file: true}
          work_save_model_to: *optional_text
          work_first_provisional_year: {type: integer, range: [1979, 2200], optional: true}
          work_cost_version: {type: varchar, options_from: dft_prevention_values.version}

  - name: linkage_settings
    description: One row, with the settings for both linkage methods.
    config:
      meta:
        rules:
          linkage_first_year: *year
          linkage_weight_version: {type: varchar, options_from: linkage_weights.version}
          linkage_age_tolerance_years: {type: integer, range: [0, 20]}
          linkage_admission_delay_days: {type: integer, range: [0, 28]}
          linkage_repeat_admission_days: {type: integer, range: [0, 366]}
          linkage_distance_with_postcode: *boolean
          linkage_fatal_is_serious: *boolean
          linkage_lowest_linked_band: {type: varchar, options_from: linkage_bands.confidence_band}
          linkage_block_limit: {type: integer, range: [1, 1000000000]}
          linkage_method: {type: varchar, options: [auto, published, learned]}
          linkage_review_sheet: *optional_text
          linkage_review_per_band: {type: integer, range: [1, 100000]}
          linkage_review_seed: *count
          linkage_review_blind: *boolean
          linkage_police_areas: *optional_text
          linkage_hospital_areas: *optional_text
          linkage_unknown_stay_share: *share
          linkage_alert_change: *share
          learned_minimum_probability: *share
          learned_weights_file: *input_file
          learned_save_weights_to: *optional_text
          clinical_map_version: {type: varchar, options_from: icd10_injury_severities.version}
          clinical_map_file: *input_file

  - name: disclosure_settings
    description: One row, with the settings for disclosure control.
    config:
      meta:
        rules:
          disclosure_suppress_below: *count
          disclosure_round_to: {type: integer, range: [1, 1000000000]}
          disclosure_suppress_zero: *boolean

  - name: report_settings
    description: One row, with the text that heads the reports, and the previous release's database.
    config:
      meta:
        rules:
          report_title: *optional_text
          report_publisher: *optional_text
          report_date: *optional_text
          report_contact: *optional_text
          report_previous_database: {type: varchar, optional: true, is_database: true}

  - name: package_versions
    description: One row per package that the results depend on, with its version.
