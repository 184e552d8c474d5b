models:
  - name: learned_matches
    description: >
      One row per link that the learned method assigns, one to one and before the cut-off, with its
      `match_probability` and runner-up; and one per pair in a sample of the other candidates, with
      no `match_probability`. A sum of `expected_matches` estimates the matches among the candidates.
    config: {materialized: uncompressed_table}
