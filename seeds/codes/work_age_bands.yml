seeds:
  - name: work_age_bands
    description: One row per age band of `work_estimates`. The bands are ours, and can be edited.
    config:
      column_types:
        youngest_age: integer
        age_band: varchar
