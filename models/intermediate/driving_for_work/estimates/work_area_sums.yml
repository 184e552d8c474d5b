models:
  - name: work_area_sums
    description: >
      One row per measure, category, area, severity and year, and for all years together, with its
      point estimate under each assumption.
