models:
  - name: linkage_level_weights
    description: >
      One row per comparison level and threshold of the selected weight version, validated. A graded
      level holds the values above `above`, up to and including `up_to`.

unit_tests:
  - name: each_graded_level_of_the_selected_version_starts_where_the_last_ends
    model: linkage_level_weights
    overrides:
      macros: {validate_weights: null}
    given:
      - {input: ref('linkage_settings'), rows: [{linkage_weight_version: a}]}
      - input: ref('linkage_weights')
        format: csv
        rows: |
          version,part,level,up_to
          a,distance,not_compared,
          a,distance,beyond,
          a,distance,within,10
          a,distance,within,2
          b,distance,within,5
    expect:
      format: csv
      rows: |
        level,above,up_to
        within,-1,2
        within,2,10
        beyond,10,infinity
        not_compared,,
