models:
  - name: work_years
    description: >
      One row per chosen year, with how many of its months the input has, and whether it is
      provisional.

unit_tests:
  - name: default_years_are_the_latest_and_none_before_2016
    model: work_years
    given:
      - input: ref('work_settings')
        rows: [{work_earliest_default_year: 2016, work_default_year_count: 10}]
      - &no_rows {input: ref('collision_rows'), rows: []}
      - &no_files {input: ref('stats19_files'), rows: []}
      - &four_years
        input: ref('stg_collisions')
        rows:
          - {collision_year: 2015, collision_date: 2015-06-01}
          - {collision_year: 2016, collision_date: 2016-06-01}
          - {collision_year: 2017, collision_date: 2017-06-01}
          - {collision_year: 2018, collision_date: 2018-06-01}
    expect:
      rows: [{collision_year: 2016}, {collision_year: 2017}, {collision_year: 2018}]

  - name: default_years_count_back_from_the_last_year
    model: work_years
    given:
      - input: ref('work_settings')
        rows: [{work_earliest_default_year: 2016, work_default_year_count: 1, work_last_year: 2017}]
      - *no_rows
      - *no_files
      - *four_years
    expect:
      rows: [{collision_year: 2017}]

  - name: a_first_year_may_be_before_2016
    model: work_years
    given:
      - input: ref('work_settings')
        rows: [{work_earliest_default_year: 2016, work_first_year: 2015, work_last_year: 2016}]
      - *no_rows
      - *no_files
      - *four_years
    expect:
      rows: [{collision_year: 2015}, {collision_year: 2016}]

  - name: a_year_is_provisional_if_its_file_says_so_or_it_is_the_latest_and_unfinished
    model: work_years
    given:
      - {input: ref('work_settings'), rows: [{work_first_year: 2016}]}
      - input: ref('stats19_files')
        rows: [{file_id: 1, file_name: final.csv}, {file_id: 2, file_name: Provisional-2017.csv}]
      - input: ref('collision_rows')
        rows: [{file_id: 1, collision_date: 2016-06-01}, {file_id: 2, collision_date: 2017-06-01}]
      - *four_years
    expect:
      rows:
        - {collision_year: 2016, is_provisional: false}
        - {collision_year: 2017, is_provisional: true}
        - {collision_year: 2018, is_provisional: true}

  - name: the_setting_alone_decides_which_years_are_provisional
    model: work_years
    given:
      - input: ref('work_settings')
        rows: [{work_first_year: 2018, work_first_provisional_year: 2019}]
      - *no_rows
      - *no_files
      - *four_years
    expect:
      rows: [{collision_year: 2018, is_provisional: false}]
