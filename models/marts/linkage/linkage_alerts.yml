models:
  - name: linkage_alerts
    description: >
      One row per group of traffic admissions, year and measure that has changed since the year
      before, by more than the setting `linkage_alert_change` and by more than four standard
      errors. Empty if nothing changed that much.
    data_tests:
      - unique_key:
          arguments: {columns: [admission_year, dimension, category, measure]}
    columns:
      - name: admission_year
        data_type: integer
        description: '{{ doc("admission_year") }}'
      - name: dimension
        data_type: varchar
        description: As in `linkage_rates`.
      - name: category
        data_type: varchar
        description: '{{ doc("linkage_category") }}'
      - name: measure
        data_type: varchar
        description: >
          `linkage_rate`, with no adjustment for border flows;
          `best_band_share` of accepted links; or `admissions`, compared between
          whole years only.
      - name: previous_value
        data_type: double
        description: The measure in the year before.
      - name: value
        data_type: double
        description: The measure in this year.
      - name: change
        data_type: double
        description: The difference in a share, or the relative change in admissions.
      - name: linkage_method
        data_type: varchar
        description: '{{ doc("linkage_method") }}'
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'

unit_tests:
  - name: a_change_must_be_both_large_and_statistically_significant
    model: linkage_alerts
    given:
      - {input: ref('selected_method'), rows: []}
      - input: ref('linkage_bands')
      - input: ref('linkage_months')
        format: sql
        rows: |
          select range as month_start, true as has_police_data, true as has_hospital_data
          from range(date '2017-01-01', date '2019-04-01', interval 1 month)
      - input: ref('linkage_group_years')
        format: sql
        rows: |
          select 'area' as dimension, category, admission_year, is_linked,
            if(is_linked, band, null) as band_order, if(is_linked, linked, unlinked) as admissions
          from (values
            ('fell', 2017, 500, 500, 5), ('fell', 2018, 250, 750, 5), ('fell', 2019, 50, 150, 5),
            ('small', 2017, 10, 10, 5), ('small', 2018, 5, 15, 5),
            ('slight', 2017, 50000, 50000, 5), ('slight', 2018, 48000, 52000, 5),
            ('weaker', 2017, 500, 500, 5), ('weaker', 2018, 500, 500, 3),
            ('vanished', 2017, 50, 50, 5)
          ) as years (category, admission_year, linked, unlinked, band),
            (values (true), (false)) as outcomes (is_linked)
    expect:
      rows:
        - {category: fell, admission_year: 2018, measure: linkage_rate, change: -0.25}
        - {category: weaker, admission_year: 2018, measure: best_band_share, change: -1}
        - {category: vanished, admission_year: 2018, measure: admissions, change: -1}
