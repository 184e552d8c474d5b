models:
  - name: learned_labels
    description: >
      One row per reference link or review label that training can use. Casualty row 0 means
      that the reference linkage found no casualty.
