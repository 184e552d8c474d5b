models:
  - name: linkage_record_flow
    description: >
      One row per outcome of a staged HES episode, in the order of the method. The rows add up to
      the episodes.
