models:
  - name: linkage_expected_matches
    description: >
      One row per sampled candidate pair of the learned method, with the matches that it represents
      among the candidates and outside every blocking rule, and whether the selected method links it.

unit_tests:
  - name: same_home_matches_show_what_the_demographic_rule_misses
    description: The rule finds 160 of 200 same-home matches, so 8 found elsewhere imply 2 more.
    model: linkage_expected_matches
    given:
      - {input: ref('linkage_local_false_links'), rows: []}
      - {input: ref('selected_links'), rows: []}
      - input: ref('learned_admissions')
        rows: [{admission_row: 1, day_number: 0, home_key: 5}]
      - input: ref('learned_casualties')
        format: csv
        rows: |
          casualty_row,day_number,imputed_home_key,home_x
          1,0,5,0
          2,0,5,0
          3,0,6,0
      - input: ref('learned_matches')
        format: csv
        rows: |
          admission_row,casualty_row,blocking_rule,expected_matches
          1,1,1,160
          1,2,2,40
          1,3,1,8
    expect:
      rows:
        - {casualty_row: 1, unblocked_matches: 0}
        - {casualty_row: 2, unblocked_matches: 0}
        - {casualty_row: 3, unblocked_matches: 2}
