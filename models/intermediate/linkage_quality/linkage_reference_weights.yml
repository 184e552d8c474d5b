models:
  - name: linkage_reference_weights
    description: >
      One row per comparison level, with the weight that the reference linkage gives it.
