models:
  - name: linkage_best_pairs
    description: >
      The note's selection: one row per admission with a candidate, with its highest-scoring pair
      and the runner-up. Scores are in hundredths.

unit_tests:
  - name: a_tie_goes_to_the_lowest_casualty_key
    model: linkage_best_pairs
    given:
      - input: ref('linkage_candidate_pairs')
        format: sql
        rows: |
          from (values (1, 3, -190), (1, 2, -190), (1, 1, -707), (2, 1, 700))
            as pairs (admission_row, casualty_row, score)
    expect:
      rows:
        - {casualty_row: 2, score: -190, runner_up_row: 3, runner_up_score: -190}
        - {casualty_row: 1, score: 700, runner_up_row: null, runner_up_score: null}
