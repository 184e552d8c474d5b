models:
  - name: work_named_estimates
    description: >
      One row per point estimate, with the names of its area, period and category.
