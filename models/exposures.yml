exposures:
  - name: report
    label: Report
    type: analysis
    description: The page `report.html` that `road-casualties export` writes.
    owner: &owner {name: road-casualties}
    depends_on: &exported_tables
      - ref('area_statistics')
      - ref('casualty_details')
      - ref('collision_details')
      - ref('current_authorities')
      - ref('estimate_work_casualties')
      - ref('police_forces')
      - ref('report_area_names')
      - ref('report_changes')
      - ref('report_dft_comparison')
      - ref('report_estimates')
      - ref('report_method_steps')
      - ref('report_settings')
      - ref('vehicle_details')
      - ref('work_area_comparisons')
      - ref('work_area_periods')
      - ref('work_bridge')
      - ref('work_calibration')
      - ref('work_costs')
      - ref('work_estimates')
      - ref('work_force_years')
      - ref('work_model_levels')
      - ref('work_pooled_rates')
      - ref('work_purpose_by_year')
      - ref('work_rates')
      - ref('work_revisions')
      - ref('work_sensitivity')
      - ref('work_training_summary')
      - ref('work_unit_areas')
      - ref('work_unknown_areas')
      - ref('publication_input_files')
      - ref('publication_record_flow')
      - ref('publication_run_record')

  - name: workbook
    label: Workbook and CSV files
    type: analysis
    description: The file `tables.xlsx` and the directories `csv/` and `records/` that the same command writes.
    owner: *owner
    depends_on: *exported_tables
