models:
  - name: learned_casualties
    description: >
      One row per casualty: their home, the level of each field, and how
      densely people live around the collision.
