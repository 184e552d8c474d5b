seeds:
  - name: learned_levels
    description: >
      One row per level of each field that the learned linkage compares. The levels are this
      project's own. Saved weights name them, so a file saved before a level changed is refused.
    config:
      column_types:
        {field: varchar, code: integer, level: varchar, up_to: double, starting_frequency: double}
    columns:
      - {name: field, description: The field compared.}
      - {name: code, description: "The level's number within its field, from 0 with no gaps."}
      - {name: level, description: The level's name in `learned_weights`.}
      - name: up_to
        description: >
          The highest value in the level, where levels are bands. The level after the last band
          takes the rest. Distances are in miles; density is the share of all admissions who live
          in the nine grid squares around the collision.
      - name: starting_frequency
        description: >
          A rough guess at how common the level is among true pairs, relative to the field's other
          levels. Learning starts from it, and then gives it the force of a few records.
