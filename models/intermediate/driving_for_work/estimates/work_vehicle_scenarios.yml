models:
  - name: work_vehicle_scenarios
    description: >
      One row per vehicle, with its probability of a work journey under DfT's method (`estimate`)
      and under each other assumption.
