models:
  - name: linkage_propensity_cells
    description: >
      One row per combination of characteristics and linkage outcome, counting traffic admissions.
