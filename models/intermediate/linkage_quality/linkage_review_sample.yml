models:
  - name: linkage_review_sample
    description: >
      One row per pair drawn for clerical review: the review sheet. Empty unless the setting
      `linkage_review_sheet` names a file.
