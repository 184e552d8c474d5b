models:
  - name: linkage_unjoined_files
    description: >
      One row per ordered pair of HES files that are adjacent in time but share no person
      identifier, with the dates on which an admission in the later file could repeat one in the
      earlier.

unit_tests:
  - name: adjacent_files_are_unjoined_if_no_person_is_in_both
    model: linkage_unjoined_files
    given:
      - {input: ref('linkage_settings'), rows: [{linkage_repeat_admission_days: 14}]}
      - input: ref('stg_hes_episodes')
        format: csv
        rows: |
          file_id,person_id,admission_date,is_health_record
          1,a,2017-03-31,false
          2,a,2017-04-01,false
          2,b,2018-03-31,false
          3,c,2018-04-01,false
          3,d,2019-03-31,false
    expect:
      rows:
        - {earlier_file_id: 2, later_file_id: 3, first_date: 2018-04-01, last_date: 2018-04-14}
