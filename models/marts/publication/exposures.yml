exposures:
  - name: linkage_report
    label: Linkage report
    type: analysis
    description: >
      `linkage_report.html`, `linkage_tables.xlsx` and their CSV files, which `road-casualties export`
      writes. Any other model of this layer is checked, then exported as it is.
    owner: {name: road-casualties}
    depends_on:
      - ref('publication_admission_rates')
      - ref('publication_clerical_review')
      - ref('publication_clinical_severity')
      - ref('publication_false_links')
      - ref('publication_input_files')
      - ref('publication_linkage_bands')
      - ref('publication_linkage_rates')
      - ref('publication_linkage_scores')
      - ref('publication_linkage_sensitivity')
      - ref('publication_linkage_status')
      - ref('publication_missed_links')
      - ref('publication_record_flow')
      - ref('publication_reference_comparison')
      - ref('publication_run_record')
      - ref('publication_severity_outcomes')
      - ref('publication_unrecorded_admissions')
      - ref('publication_work_admissions')
