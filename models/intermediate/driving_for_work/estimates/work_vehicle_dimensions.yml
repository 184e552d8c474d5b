models:
  - name: work_vehicle_dimensions
    description: >
      One row per row of `work_vehicles`, with its geographic unit, its predictors and its category
      in each breakdown (`by_`).
