models:
  - name: work_extra_predictors
    description: >
      One row per vehicle, with the further predictors of the boosted model. A view, so it costs
      nothing unless that model is chosen.
