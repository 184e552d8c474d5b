models:
  - name: linkage_date_shifts
    description: >
      One row per admission date and number of weeks by which it is shifted for the negative control.

unit_tests:
  - name: shifts_stay_in_covered_months_and_go_back_only_past_a_fortnight
    model: linkage_date_shifts
    given:
      - input: ref('linkage_admissions')
        rows: [{admission_date: 2017-12-23, is_comparable: true}]
      - {input: ref('selected_method'), rows: [{linkage_method: published}]}
      - input: ref('linkage_months')
        rows:
          - {month_start: 2017-12-01, has_police_data: true}
          - {month_start: 2018-01-01, has_police_data: false}
    expect:
      rows: [{weeks: 1, shift_count: 2}, {weeks: -3, shift_count: 2}]
