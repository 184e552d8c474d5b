models:
  - name: linkage_admission_groups
    description: >
      One row per admission that counts in the selected method's rates, with its reporting groups
      and its link. The quality tables are built on this view.
