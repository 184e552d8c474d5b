models:
  - name: learned_admissions
    description: >
      One row per admission that the learned method may link: its home, the level of each field,
      and its term-frequency adjustments.
