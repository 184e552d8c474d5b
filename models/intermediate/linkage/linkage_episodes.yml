models:
  - name: linkage_episodes
    description: >
      One row per staged HES episode, with the first rule that keeps it out of the cohort, if any:
      transport cause, emergency, first episode, and no other admission in the 14 days before.

unit_tests:
  - name: an_admission_on_day_14_is_a_repeat_and_on_day_15_is_not
    model: linkage_episodes
    given:
      - {input: ref('stg_postcodes'), rows: []}
      - {input: ref('linkage_unjoined_files'), rows: []}
      - {input: ref('linkage_settings'), rows: [{linkage_repeat_admission_days: 14}]}
      - {input: ref('icd10_transport_codes'), rows: [{code: V47}]}
      - input: ref('stg_hes_episodes')
        format: sql
        rows: |
          select episode_id, person_id, date '2017-06-01' + day as admission_date,
            '21' as admission_method, 1 as episode_order, false as is_health_record, 'V475' as external_cause,
            1 as file_id, 1 as sex, 30 as age, 'AB12CD' as postcode, 'E01000001' as lsoa
          from (values
            ('1', 'a', 0), ('2', 'a', 14),
            ('3', 'b', 0), ('4', 'b', 15),
            ('5', 'c', 0), ('6', 'c', 10), ('7', 'c', 20),
            ('10', 'd', 0), ('9', 'd', 0),
            ('11', null, 0), ('12', null, 0)
          ) as episodes (episode_id, person_id, day)
    expect:
      rows:
        - {episode_id: "1", exclusion: null}
        - {episode_id: "2", exclusion: repeat_admission}
        - {episode_id: "3", exclusion: null}
        - {episode_id: "4", exclusion: null}
        - {episode_id: "5", exclusion: null}
        - {episode_id: "6", exclusion: repeat_admission}
        - {episode_id: "7", exclusion: repeat_admission}
        - {episode_id: "9", exclusion: null}
        - {episode_id: "10", exclusion: repeat_admission}
        - {episode_id: "11", exclusion: null}
        - {episode_id: "12", exclusion: null}

  - name: the_cohort_is_first_emergency_episodes_of_v01_to_v89_without_v81
    model: linkage_episodes
    given:
      - {input: ref('stg_postcodes'), rows: []}
      - {input: ref('linkage_unjoined_files'), rows: []}
      - {input: ref('linkage_settings'), rows: [{linkage_repeat_admission_days: 14}]}
      - input: ref('icd10_transport_codes')
      - input: ref('stg_hes_episodes')
        format: csv
        rows: |
          episode_id,person_id,admission_date,admission_method,episode_order,external_cause
          1,a,2017-06-01,21,1,V010
          2,b,2017-06-01,2B,1,V899
          3,c,2017-06-01,21,1,V03X
          4,d,2017-06-01,21,1,V811
          5,e,2017-06-01,21,1,V900
          6,a,2017-05-31,11,1,V010
          7,a,2017-06-01,21,2,V010
          8,f,2017-06-01,21,,V010
          9,g,,21,1,V010
    expect:
      format: csv
      rows: |
        episode_id,transport_code,exclusion
        1,V010,
        2,V899,
        3,V03,
        4,,cause_outside_cohort
        5,,cause_outside_cohort
        6,V010,not_emergency
        7,V010,later_episode
        8,V010,unknown_episode_order
        9,V010,no_admission_date

  - name: between_unjoined_files_a_repeat_has_the_same_sex_age_and_home
    model: linkage_episodes
    given:
      - {input: ref('stg_postcodes'), rows: []}
      - {input: ref('linkage_settings'), rows: [{linkage_repeat_admission_days: 14}]}
      - {input: ref('icd10_transport_codes'), rows: [{code: V47}]}
      - input: ref('linkage_unjoined_files')
        rows: [{earlier_file_id: 1, later_file_id: 2, first_date: 2017-04-01, last_date: 2017-04-30}]
      - input: ref('stg_hes_episodes')
        format: sql
        rows: |
          select *, episode_id as person_id, date '2017-03-31' + day as admission_date,
            '21' as admission_method, 1 as episode_order, false as is_health_record, 'V475' as external_cause, 'E1' as lsoa
          from (values
            ('first', 1, 0, 1, 30, 'AB12CD'), ('twin', 1, 0, 1, 30, 'AB12CD'),
            ('day_14', 2, 14, 1, 30, 'AB12CD'), ('day_15', 2, 15, 1, 30, 'AB12CD'),
            ('birthday', 2, 5, 1, 31, null), ('younger', 2, 5, 1, 29, 'AB12CD'),
            ('sister', 2, 5, 2, 30, 'AB12CD'), ('neighbour', 2, 5, 1, 30, 'AB12CE')
          ) as episodes (episode_id, file_id, day, sex, age, postcode)
    expect:
      format: csv
      rows: |
        episode_id,exclusion
        first,
        twin,
        day_14,repeat_admission
        day_15,
        birthday,repeat_admission
        younger,
        sister,
        neighbour,
