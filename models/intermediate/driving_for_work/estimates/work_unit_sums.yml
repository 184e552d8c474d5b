models:
  - name: work_unit_sums
    description: >
      One row per measure, category, geographic unit or force, year and severity part, with the sum
      of its probabilities under each assumption (section 7 of the note).
