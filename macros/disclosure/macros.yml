macros:
  - name: protected
    description: >
      Applies disclosure control to `cells`: primary suppression, secondary suppression and
      rounding. See docs/disclosure.md.
    arguments:
      - name: cells
        type: string
        description: A relation with `category`, `category_order`, the breakdown and the counts.
      - name: breakdown
        type: string
        description: The columns within which rows add up to a total that a reader may know.
      - name: counts
        type: list[string]
        description: The exact counts to publish, the row's size first.
      - name: implied
        type: list[string]
        description: Further counts that a reader could derive, such as one count less another.
      - name: inherited
        type: string
        description: A condition for rows that must be suppressed because another table's are.
      - name: lower_limits
        type: list[string]
        description: Columns to round down, and to suppress with their row.
      - name: upper_limits
        type: list[string]
        description: Columns to round up, and to suppress with their row.
      - name: labels
        type: list[string]
        description: Further columns that describe the category, and hold no count.
  - name: is_shown
    description: Whether the publication model `model` has an unsuppressed row that meets `condition`.
  - name: is_shown_in_rates
    description: >
      Whether `publication_linkage_rates` shows the group. `category` is its code or its label. The
      default is the total.
  - name: are_cyclist_parents_shown
    description: >
      Whether the protected relation `safe` shows the three rows that cyclists by counterpart are
      parts of. Otherwise the parts could reveal a suppressed row.
  - name: has_admission_rates
    description: Whether the sources cover areas alike enough for a rate per admission.
  - name: record_user_tables
    description: >
      Lists in `settings.user_tables` the publication models that the linkage report does not
      already read, for the export to check and write. A deleted model leaves the list.
  - name: share_of
    description: The ratio of two counts that are already rounded; null if `whole` is zero.
  - name: is_small_count
    description: Whether a count needs primary suppression. Reads `disclosure_settings`' columns.
  - name: round_count
    description: A count to the nearest multiple of the rounding base; a half rounds up.
  - name: round_lower_limit
    description: A lower limit rounded down, to zero if it would be a small count.
  - name: round_upper_limit
    description: An upper limit rounded up, to at least the suppression threshold.
