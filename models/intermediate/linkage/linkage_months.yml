models:
  - name: linkage_months
    description: >
      One row per month that the police files or the hospital extract cover. HES comes in
      financial years and STATS19 in calendar years, so their ends differ.

unit_tests:
  - name: a_few_long_stays_do_not_cover_a_month
    model: linkage_months
    given:
      - input: ref('linkage_police_months')
        rows: [{month_start: 2017-03-01}, {month_start: 2017-04-01}]
      - input: ref('linkage_admissions')
        format: sql
        rows: |
          select date '2017-03-01' + case when range = 0 then 0 when range < 10 then 40 else 70 end
            as admission_date
          from range(20)
    expect:
      rows:
        - {month_start: 2017-03-01, has_police_data: true, has_hospital_data: false}
        - {month_start: 2017-04-01, has_police_data: true, has_hospital_data: true}
        - {month_start: 2017-05-01, has_police_data: false, has_hospital_data: true}
