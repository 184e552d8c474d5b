macros:
  - name: generate_schema_name
    description: Gives a schema its configured name, without dbt's `main_` prefix.
  - name: quote_literal
    description: Any text as a SQL string literal.
  - name: strip_database_name
    description: A relation without its database, so that a view survives renaming the file.
  - name: materialization_uncompressed_table_duckdb
    description: A table that DuckDB does not try to compress, for hashes, coordinates and codes.
  - name: prevent_filter_pushdown
    description: >
      Keeps a condition out of a join, where DuckDB tests it several times slower, by adding an
      `error` that `not_null_column` never raises.
  - name: enable_perfect_hashing
    description: Lets DuckDB group up to two million admissions by position instead of by hash.
  - name: block_key
    description: >
      Date, sex and age as one integer, so that blocking is an equality join. Null if any is null.
  - name: block_key_day_stride
    description: The difference that one day makes to a `block_key`.
  - name: expand_to_blocks
    description: >
      Each comparable admission, repeated with the key of every block within the age tolerance and
      the admission delay. `block_columns` are computed once for each block.
  - name: road_user_code
    description: A road user as a small integer, which compares faster than text.
  - name: sphere_point
    description: >
      The columns `x`, `y` and `z` of a point on a sphere of diameter 1, so that trigonometry is
      done once for each record and not for each pair.
  - name: haversine
    description: The haversine of the angle between two sphere points, which is their squared chord.
  - name: miles_to_haversine
    description: A distance in miles as a haversine.
  - name: postcode_mask
    description: One bit for each character that a postcode holds.
  - name: masks_differ
    description: >
      True only if two postcodes are more than `max_edits` apart. It decides 99 pairs in 100
      without Levenshtein.
  - name: score_candidate_pairs
    description: >
      The linkage kernel: every candidate pair of `admissions` and `casualties`, with its overall
      score in hundredths. `weights` comes from `get_weights`.
  - name: _encode_pattern
    description: The road user, class, other vehicle and severity of one side's record, as one integer.
  - name: _score_patterns
    description: A query for the total weight of those four comparisons, for every pair of patterns.
  - name: comparison_weight
    description: A `case` for one comparison's weight, on the aliases `admissions` and `casualties`.
  - name: _distance_weight
    description: A `case` for the distance weight of a haversine.
  - name: _graded_branches
    description: The `when` and `else` branches of a comparison that has `within` levels.
  - name: hundredths_to_points
    description: A kernel score as a decimal.
  - name: select_top_two_pairs
    description: Each admission's best pair and runner-up. A tie goes to the lowest casualty key.
  - name: replace_nulls_with_sentinels
    description: >
      Records with no null in the columns that pairs compare, which DuckDB compares several times
      faster. An unknown position is NaN; an unknown home has a key and a mask that match nothing.
  - name: block_outer_filters
    description: >
      Ends a query so that DuckDB pushes no caller's filter into it, which could remove its checks.
  - name: replace_relation
    description: >
      Replaces the current model's table or view, checks its contract and stores its descriptions, in
      one transaction and one round trip.
  - name: assert_contract
    description: A statement that fails unless a relation has exactly the declared columns and types.
  - name: assert_unique
    description: A statement that fails where a `unique` constraint on the columns would.
  - name: is_plain_relation
    description: >
      Whether `replace_relation` can build the current model. Any other, such as one with hooks or a
      constraint other than `unique`, is left to dbt's own materialization.
  - name: run_committed_hooks
    description: Runs a Python model's hooks, each in a transaction of its own.
  - name: lookup_by_code
    description: A small table of codes as a list literal, to be indexed by code plus 2.
