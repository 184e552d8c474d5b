macros:
  - name: get_comparisons
    description: The eight comparisons, each with the levels that a weight version must define once.
  - name: get_required_levels
    description: The levels of `get_comparisons`, and the two thresholds.
  - name: validate_weights
    description: Raises a compiler error if the selected version of the weight `seed` is malformed.
  - name: _raise_weights_error
    description: Raises a compiler error that names the weight version and the `cause`.
  - name: get_weights
    description: >
      The weights in `relation` as a mapping for the kernel, `{comparison: {level: value}}`, with
      `within` holding `[up_to, value]` pairs. Values are in hundredths, or those of `column`. They
      are null until `relation` is built.
  - name: get_casualty_classes
    description: The casualty classes, in the order of their STATS19 codes.
  - name: earth_radius_miles
    description: The Earth's mean radius, 6,371 km.
  - name: great_circle_miles
    description: The distance between the `latitude` and `longitude` of two aliases.
  - name: comparison_columns
    description: The note's comparisons between the aliases `admissions` and `casualties`.
  - name: agreement_level
    description: The level `agree`, `disagree` or `not_compared` of a boolean.
  - name: is_in_level
    description: Whether `value` falls in the row of `linkage_level_weights` aliased `levels`.
  - name: band_order
    description: >
      The highest band whose cut-offs the alias `links` meets, by its `score`, `margin` and
      `has_location_evidence`. A link with no runner-up meets any margin.
  - name: lowest_linked_band_order
    description: The order of the band that `linkage_lowest_linked_band` names.
  - name: select_covered_months
    description: Each year's months from the first to the last `date_column` of `records`.
  - name: is_in_police_area
    description: Whether the police files cover the home area of the alias `admissions`.
  - name: is_in_hospital_area
    description: Whether the hospital files cover the collision's area, for the alias `casualties`.
  - name: pooled_force_area
    description: The code `police_force_area`, with the City of London as the Metropolitan area.
  - name: is_in_grid_run
    description: >
      The condition that joins the alias `records`, where `known_code` is null, to its position's
      row of `authority_grid`, aliased `grid`.
  - name: is_part_year
    description: Whether `year_text` is a year in which the sources share fewer than twelve months.
  - name: are_stays_known
    description: An aggregate, true if `stay` is null in at most `linkage_unknown_stay_share` of rows.
  - name: assert_block_sizes
    description: A post-hook that stops the build, before any pair is made, if a block is too large.
  - name: assert_learned_block_sizes
    description: The same post-hook for the learned method's home-area and proximity rules.

  - name: bin_label
    description: An integer as a category such as `0`, `2_to_3` or `28_or_more`.
  - name: aggregate_by_dimension
    description: >
      The `measures` for each category of each dimension, which is a column of `relation`. The
      dimension `all` is the total.
  - name: group_columns
    description: >
      The columns that name, label and sort a group: by `sort_key` if given, then numerically, with
      `unknown` last.
  - name: get_admission_characteristics
    description: The dimensions on which linked and unlinked admissions are compared and weighted.
  - name: provenance_columns
    description: The columns `linkage_method` and `is_simulated` of every quality table.
  - name: home_stratum
    description: How the homes of the aliases `admissions` and `casualties` agree, in four levels.
  - name: is_nearby
    description: Whether the patient lives within the proximity rule's radius of the collision.
  - name: select_reference_admissions
    description: The prepared admissions that the reference linkage covers, with its casualty.
  - name: count_links_by_threshold
    description: >
      The links that agree and disagree with the reference at each threshold, with and without a
      police postcode. `best_pairs` has `score` in points, `has_police_postcode` and `is_match`.

  - name: get_learned_levels
    description: The rows of the seed `learned_levels`.
  - name: level_code
    description: The integer code of a field's level.
  - name: categorical_level
    description: The code of the level that a text value names, or of `unknown`.
  - name: binned_level
    description: The code of the level that a number falls in. An unknown haversine is NaN.
  - name: get_level_range
    description: The lowest and highest `up_to` of a field.
  - name: join_homes
    description: >
      The `records` with their home: its 2011 LSOA as a key, and its position. `lsoa` may be a 2011
      or a 2021 code; `latitude` and `longitude` are the postcode's.
  - name: grid_cell_miles
    description: The side of a grid cell, and the radius of the proximity blocking rule.
  - name: grid_cell
    description: >
      The grid cell that holds a point, as one integer. South of 61 degrees a cell is at least
      `miles` on each side, so every point within `miles` is in it or in a neighbour.
  - name: grid_row_stride
    description: The difference between a grid cell and its northern neighbour.
  - name: grid_neighbour_offsets
    description: A relation of the nine offsets from a grid cell to itself and its neighbours.
  - name: select_term_frequencies
    description: >
      Each value of `column` with its term-frequency weight: minus log2 of the probability that
      another admission has it. Most values occur once, so counts shrink towards the overall rate
      of agreement.
  - name: get_proximity_rule_days
    description: The longest delay that the proximity blocking rule allows.
  - name: passes_distance_filter
    description: >
      False for a pair whose collision is over 50 miles from the patient's home and whose two homes
      are neither near nor similar, unless a home has no coordinates and the ages are equal.
  - name: select_learned_pairs
    description: >
      The candidate pairs of the three blocking rules, each once, with its comparison levels.
      Pairs on shifted dates skip the distance filter, since they estimate the u probabilities.
  - name: expand_to_periods
    description: Each admission twice, since a window of `days` spans two periods of that length.
  - name: day_block_key
    description: The `block_key` of an alias that has `day_number` in place of a date.
  - name: pair_columns
    description: The keys and raw comparisons that every blocking rule selects.
  - name: unblocked_columns
    description: The delay, age difference and sex agreement, where blocking does not fix them.
  - name: home_agreement
    description: The comparison level of two homes, by postcode edits, then area, then distance.
  - name: postcode_edit_distance
    description: The Levenshtein distance between a pair's postcodes.
  - name: prefixes_agree
    description: Whether a pair's postcodes agree without their last `characters`.
  - name: log_learning_failure
    description: A post-hook of `learned_status` that logs why the learned method made no links.
