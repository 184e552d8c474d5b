models:
  - name: linkage_notes
    description: >
      One row per fact about the published linkage that `run_record` reports.
