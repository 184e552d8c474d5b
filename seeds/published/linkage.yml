seeds:
  - name: dft_linkage_figures
    description: >
      One row per figure in DfT's methodology annex on linking police and hospital admissions data
      (24 September 2026; Crown copyright, Open Government Licence). Rates and bands are for
      735,219 traffic admissions; `reference` is DfT's comparison with an ambulance linkage.
    config:
      column_types:
        figure: varchar
        category: varchar
        records: bigint
        share: double
