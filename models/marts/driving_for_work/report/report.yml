models:
  - name: report_estimates
    description: One row per row of `work_estimates` for a single year, with the report's labels.
    config: &report_view
      schema: report
      materialized: view
      contract: {enforced: false}
      persist_docs: {relation: false, columns: false}

  - name: report_method_steps
    description: >
      One row per measure, severity, area and year, with its bridge and its sensitivity analysis.
    config: *report_view

  - name: report_dft_comparison
    description: >
      One row per figure that DfT published, labelled, with this build's validation measures.
    config: *report_view

  - name: report_area_names
    description: >
      One row per name or code that `export --area` accepts, with its `area` in this build, which is
      null if the build has no collision there.
    config: *report_view

  - name: report_changes
    description: >
      One row per area, whole year, severity and basis: the year before, or the mean of the three
      years before. `outcome` has the values that it has in `work_area_comparisons`.
    config: *report_view

unit_tests:
  - name: a_change_must_exceed_chance_and_a_zero_is_not_certain
    model: report_changes
    given:
      - input: ref('work_estimates')
        format: sql
        # Against a mean of 100 over three years, the limit for 130 is 1.96 * sqrt(1.3 * 107.5 * 4 / 3)
        # = 26.8. Against one year of 100 it is 1.96 * sqrt(1.3 * 230) = 33.9.
        rows: |
          select
            'casualties_by_collision' as measure, 'all' as breakdown, 'killed' as severity,
            '' as area_type, '' as area_code, area, range as collision_year,
            false as has_part_year, false as is_provisional, 0 as standard_error,
            if(range = 2025, latest, earlier) as estimate, estimate as lower, estimate as upper,
            if(range = 2025, neutral, earlier) as force_neutral
          from (values ('rise', 100, 130, 130), ('recording', 100, 130, 110), ('zero', 3, 0, 0))
            as areas (area, earlier, latest, neutral)
          cross join range(2022, 2026)
    expect:
      format: csv
      rows: |
        area,collision_year,basis,outcome
        rise,2023,previous_year,no_clear_difference
        rise,2024,previous_year,no_clear_difference
        rise,2024,baseline,no_clear_difference
        rise,2025,previous_year,no_clear_difference
        rise,2025,baseline,higher
        recording,2023,previous_year,no_clear_difference
        recording,2024,previous_year,no_clear_difference
        recording,2024,baseline,no_clear_difference
        recording,2025,previous_year,no_clear_difference
        recording,2025,baseline,depends_on_recording
        zero,2023,previous_year,no_clear_difference
        zero,2024,previous_year,no_clear_difference
        zero,2024,baseline,no_clear_difference
        zero,2025,previous_year,no_clear_difference
        zero,2025,baseline,no_clear_difference
