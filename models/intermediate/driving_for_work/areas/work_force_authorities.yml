models:
  - name: work_force_authorities
    description: >
      One row per police force and current authority in its area.
