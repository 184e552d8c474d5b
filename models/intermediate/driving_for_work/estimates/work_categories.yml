models:
  - name: work_categories
    description: >
      One row per breakdown and code, with the category that `work_estimates` reports it under.
