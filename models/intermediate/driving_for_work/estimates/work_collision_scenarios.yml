models:
  - name: work_collision_scenarios
    description: >
      One row per collision, with its probability of being work-related under each assumption.
