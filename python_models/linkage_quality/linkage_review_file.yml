models:
  - name: linkage_review_file
    description: >
      One row, with the number of links written to the review sheet; 0 unless one is requested.
