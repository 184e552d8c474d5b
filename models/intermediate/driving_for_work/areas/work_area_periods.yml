models:
  - name: work_area_periods
    description: >
      One row per area and year, and per area for all years together, with the reasons for caution
      that apply to all of its estimates.
