models:
  - name: work_merged_other
    description: >
      One row per vehicle of unknown purpose whose file has merged Other into Not known, in a force-
      year that actively used Other, with the share of such vehicles that were Other.
