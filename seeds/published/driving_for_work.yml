seeds:
  - name: dft_work_figures
    description: >
      One row per figure in Tables 1, 3, 4, A1 and A2 of DfT's driving-for-work method note
      (September 2026, Open Government Licence). The two `Release` rows are from the statistical
      release that the note supports; we know them second-hand.
    config:
      column_types:
        source: varchar
        figure: varchar
        collision_year: integer
        dft_value: double
        decimal_places: integer

  - name: dft_prevention_values
    description: >
      One row per version, year and collision severity, with the average value of preventing one
      such collision, in that year's prices. It includes the collision's casualties. `ras4001_2025`
      is DfT's table RAS4001, in the edition that ends in 2025 (Open Government Licence). The setting
      `work_cost_version` selects a version.
    config:
      column_types:
        version: varchar
        collision_year: integer
        price_year: integer
        collision_severity: integer
        pounds_per_collision: bigint

  - name: dft_work_adjustment_factors
    description: >
      One row per version and vehicle group of the published Other adjustment. `dft_2026` is Table 6
      of DfT's note. The setting `work_adjustment_factors` selects a version.
    config:
      column_types:
        version: varchar
        adjustment_group: varchar
        other_vehicles: bigint
        unknown_vehicles: bigint
        adjustment_factor: double
