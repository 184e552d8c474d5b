models:
  - name: linkage_review_candidates
    description: >
      One row per best candidate of the selected method, with its stratum for clerical review: its
      confidence band, or one of two strata of rejected pairs.
