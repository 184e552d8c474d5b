models:
  - name: work_supplied_model
    description: >
      One row per item of the saved or shipped model in use. Empty if the model is fitted here.

  - name: work_model_terms
    description: >
      One row per coefficient, level, knot and median of the logistic model (section 4), fitted,
      saved or shipped. Coefficients carry their covariances.

  - name: work_model_scores
    description: >
      One row per vehicle, with the chosen model's probability of a work journey, and the same if
      its force had the national average effect.

  - name: work_fold_predictions
    description: >
      One row per training record and model, with its probability from the other four folds (section
      5).

  - name: work_held_out_predictions
    description: >
      One row per training record, model and kind of group, with its probability from other forces
      or other years.

  - name: work_spline_effects
    description: >
      One row per driver age and per hour, with its log odds ratio against the median.

  - name: work_model_files
    description: >
      One row for the file written to `work_save_model_to`. Empty without that setting.

  - name: work_variances
    description: >
      One row per uncertain estimate, with its Bernoulli variance and its model variance by the
      delta method.

  - name: work_model_loadings
    description: One row per row of `work_error_loadings`.
