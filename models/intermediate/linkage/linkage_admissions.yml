models:
  - name: linkage_admissions
    description: >
      One row per cohort admission, with its home located and its fields encoded for comparison.
      `admission_row`, the key of the working tables, numbers them by date. Holds postcodes.

unit_tests:
  - name: an_admission_is_comparable_only_with_police_dates_a_postcode_column_age_and_sex
    model: linkage_admissions
    given:
      - {input: ref('icd10_transport_codes'), rows: []}
      - {input: ref('stats19_road_users'), rows: []}
      - {input: ref('stg_postcodes'), rows: []}
      - {input: ref('local_authorities'), rows: []}
      - {input: ref('authority_grid'), rows: []}
      - input: ref('linkage_lsoa_areas')
        format: sql
        rows: select 'E01000001' as lsoa, 'E23000034' as police_force_area, 'E09000001' as local_authority_code
      - {input: ref('linkage_police_months'), rows: [{month_start: 2017-12-01}]}
      - input: ref('cohort_admissions')
        format: sql
        rows: |
          select *, null::varchar as postcode, null::varchar as road_user, 1 as imd_decile
          from (values
            ('1', date '2017-12-31', 0, 1, true, 'pedestrian', 'E01000001'),
            ('2', date '2018-01-01', 30, 1, true, 'passenger', null),
            ('3', date '2017-12-31', 30, 1, false, 'driver', null),
            ('4', date '2017-12-31', 30, null, true, null, null)
          ) as admissions (
            admission_id, admission_date, age, sex, has_postcode_column, casualty_class, lsoa
          )
    expect:
      format: csv
      rows: |
        admission_id,is_in_police_dates,is_comparable,compared_class_code,police_force_area
        1,true,true,,E23000034
        2,false,false,2,
        3,true,false,1,
        4,true,false,,
