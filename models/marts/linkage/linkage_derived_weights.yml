models:
  - name: linkage_derived_weights
    description: >
      One row per score part and level, and per threshold: a weight set derived from the reference
      linkage. The first six columns are those of the seed `linkage_weights`. Empty unless at
      least 30 of the reference's links are candidate pairs.
    data_tests:
      - unique_key:
          arguments: {columns: [part, level, up_to], nullable: [up_to]}
    columns:
      - name: format_version
        data_type: integer
        description: The layout of the weight seed.
      - name: version
        data_type: varchar
        description: >
          `from_reference`. Give it a name of your own when you keep it.
      - name: part
        data_type: varchar
        description: A comparison, or `threshold`.
      - name: level
        data_type: varchar
        description: The level of agreement, as in the selected weight version.
      - name: up_to
        data_type: double
        description: The inclusive upper edge of a `within` level.
      - name: weight
        data_type: decimal(9, 2)
        description: >
          The logarithm, to base 2, of the level's m probability over its u
          probability; or the threshold that makes the fewest errors with these weights.
      - name: matches
        data_type: bigint
        description: Candidate pairs at this level that the reference links.
      - name: non_matches
        data_type: bigint
        description: The other candidate pairs of the reference's admissions at this level.
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
