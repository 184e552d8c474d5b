models:
  - name: stats19_record_flow
    description: >
      The rows of `record_flow` that do not depend on the linkage.

  - name: stats19_run_record
    description: >
      The rows of `run_record` that do not depend on the linkage.

  - name: work_only_input_files
    description: >
      `publication_input_files` without the linkage. The export reads it when only the linkage has
      failed.

  - name: work_only_record_flow
    description: >
      `publication_record_flow` without the linkage. The export reads it when only the linkage has
      failed.

  - name: work_only_run_record
    description: >
      `publication_run_record` without the linkage. The export reads it when only the linkage has
      failed.
