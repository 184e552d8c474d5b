models:
  - name: linkage_area_counts
    description: >
      One row per year, recorded force area and recorded local authority, with its casualties and its
      residents' admissions. Coverage is judged by `police_force_area` and `local_authority_code`,
      which are null where they are unknown or contradict each other.
