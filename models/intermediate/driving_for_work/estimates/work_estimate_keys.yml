models:
  - name: work_estimate_keys
    description: >
      One row per row of `work_estimates`, including those whose estimate is zero.
