macros:
  - name: age_band
    description: An age in years as the category of `linkage_rates`.
  - name: sex_label
    description: A sex code as `male`, `female` or `unknown`.
  - name: police_severity_label
    description: A STATS19 severity code as `fatal`, `serious`, `slight` or `unknown`.
  - name: category_label
    description: A category, written for print.
  - name: select_police_force_areas
    description: One row per police force area, with the name of its current force.
  - name: match_terms
    description: >
      The additive terms of an estimate of true pairs, from the alias `pairs` of
      `linkage_expected_matches`.
  - name: sum_match_terms
    description: The sum of each column of `match_terms`, over the rows that meet `condition`.
  - name: squared_match_allowance
    description: >
      Our allowance for error in the assumptions behind the columns of `sum_match_terms`: a share of
      each term, added in quadrature.
  - name: estimate_matches
    description: >
      The admissions that have a police record, from the columns of `sum_match_terms` and `outflow`,
      the true pairs that have one record outside the extracts. With a `side`, the lower (`-`) or
      upper (`+`) limit of a 95% interval. It allows for all of `outflow`; below, for all the
      false links that local clustering could cause; and above, for `unseen_share` of the matches.
  - name: unseen_outflow_share
    description: >
      Where both extracts cover the same part of England, neither shows who crossed its boundary.
      This is then the share of true pairs that `linkage_rate_scope` lets go unseen, and otherwise 0.
  - name: findings_null_reason
    description: >
      Why the estimate for a `dimension` and `category` cannot be known, or null. `scope_column` is
      a column of `linkage_rate_scope`. A record with no age or sex is rarely a candidate, and the
      pairs that stand for its match are in other categories.
  - name: work_admissions_margin
    description: >
      The half-width of the 95% interval of the column `<prefix>_<unit>` of `work_admissions`, from
      its aliases `sums` and `model_errors`.
  - name: adjust_for_border_flows
    description: >
      The linkage rate of the police area's residents, from the share of a group's admissions that
      are linked. Visitors' links are taken out of both counts, and the links that residents would
      have made elsewhere are added. If `visitor_share` is 0, it is `linked_share` unchanged.
  - name: get_border_flow
    description: A column of `linkage_border_flows`, as a scalar.
