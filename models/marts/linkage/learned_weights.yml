models:
  - name: learned_weights
    description: >
      One row per part of the learned score, context and level. The setting `learned_save_weights_to`
      writes these rows to a file, and `learned_weights_file` reads them back. Empty if there was
      nothing to learn from.
    data_tests:
      - unique_key:
          arguments: {columns: [part, given, level]}
    columns:
      - name: part
        data_type: varchar
        description: >
          The term of the model. `x` is log2 of an m probability and `x_by_chance` is minus log2 of
          a u probability, so the two add up to the match weight.
      - name: given
        data_type: varchar
        description: The levels of the conditioning variables under which the weight applies, or `all`.
      - name: level
        data_type: varchar
        description: A level of the seed `learned_levels`, or a police force's code.
      - name: weight
        data_type: decimal(9, 3)
        description: What the level adds to the log odds of a match, base 2.
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}
