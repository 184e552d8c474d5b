models:
  - name: learned_pairs
    description: >
      One row per candidate pair from the three blocking rules, with the level of each comparison.
      Filter it on both days before reading it.
