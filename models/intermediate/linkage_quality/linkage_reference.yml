models:
  - name: linkage_reference
    description: >
      One row per admission in the reference linkage, with its casualty as a row number.
