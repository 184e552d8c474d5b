models:
  - name: work_notes
    description: >
      One row per fact about this run of the method, for the run record.
