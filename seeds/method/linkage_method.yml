seeds:
  - name: linkage_weights
    description: >
      One row per weight version, score part and level, with the two acceptance thresholds.
      Version `dft_2026` is from DfT's methodology annex on linking police and hospital
      admissions data (24 September 2026). The setting `linkage_weight_version` selects a version.
    config:
      column_types:
        format_version: integer
        version: varchar
        part: varchar
        level: varchar
        up_to: decimal(18, 6)
        # Wider than a weight may be, so that a third decimal is refused and not rounded.
        weight: decimal(18, 6)
    columns:
      - name: format_version
        description: The layout of this file. Always 1.
      - name: level
        description: >
          `agree`, `disagree` or `not_compared`; or, for a graded part, any number of `within`
          rows and one `beyond`.
      - name: up_to
        description: The inclusive upper edge of a `within` level, in years, days, edits or miles.

  - name: linkage_bands
    description: >
      One row per confidence band. An accepted link takes the highest band whose cut-offs it meets.
      DfT publishes the five names but no cut-offs: these are ours.
    config:
      column_types:
        band_order: integer
        confidence_band: varchar
        minimum_score: decimal(9, 2)
        minimum_margin: decimal(9, 2)
        needs_place_evidence: boolean
        minimum_probability: double
    columns:
      - name: minimum_margin
        description: The least lead over the runner-up. A link with no runner-up meets any margin.
      - name: needs_place_evidence
        description: Whether the postcode or the distance must have added to the score.
      - name: minimum_probability
        description: The only cut-off that applies to links of the learned method.
