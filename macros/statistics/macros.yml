macros:
  - name: z_95
    description: The normal quantile of a two-sided 95% confidence interval.
  - name: wilson_limit
    description: The lower (`side` is `-`) or upper (`+`) limit of Wilson's 95% interval.
  - name: exact_sum
    description: A sum to 12 decimals that is the same in any order, because it adds integers.
  - name: exact_wide_sum
    description: As `exact_sum`, to 6 decimals, for larger terms such as squared weights.
  - name: ordered_sum
    description: A sum of doubles in sorted order, for a few rows of any magnitude.
  - name: count_limit
    description: >
      The lower (`side` is `-`) or upper (`+`) limit of a 95% interval for an estimated count, from
      its `variance` and a `squared_allowance` for model error.
