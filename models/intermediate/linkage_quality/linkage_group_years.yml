models:
  - name: linkage_group_years
    description: >
      One row per group, year and confidence band, counting traffic admissions.
