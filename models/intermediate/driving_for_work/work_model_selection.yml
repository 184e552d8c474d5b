models:
  - name: work_model_selection
    description: >
      One row, with the source of the logistic model: `input`, `national` or `saved`.
