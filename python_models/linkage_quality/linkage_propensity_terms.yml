models:
  - name: linkage_propensity_terms
    description: >
      One row per term of the logistic regression of being linked on an admission's
      characteristics.
