models:
  - name: input_sources
    description: >
      One row, which says whether there are hospital records, and whether either source is
      simulated.
