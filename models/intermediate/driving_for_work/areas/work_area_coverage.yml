models:
  - name: work_area_coverage
    description: >
      One row per area and year, with whether the input covers its authorities.
