models:
  - name: work_training_vehicles
    description: >
      One row per training record, with its outcome, predictors and fold.
