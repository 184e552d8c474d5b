models:
  - name: work_comparable_figures
    description: >
      One row per figure of ours that DfT may have published too.
