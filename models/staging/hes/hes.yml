models:
  - name: hes_episode_rows
    description: >
      One row per stored row of a HES extract, with the diagnoses of any long table, and one per
      health record, as the only episode of an emergency spell.

  - name: transport_hes_episodes
    description: >
      One row per latest copy of an episode with a transport cause, or of a later emergency
      episode of the same person. `stg_hes_episodes` describes the columns.

unit_tests:
  - name: the_cause_is_the_first_external_code_and_injuries_are_distinct
    model: transport_hes_episodes
    given:
      - input: ref('hes_episode_rows')
        rows:
          - {has_transport_code: true, episode_id: a, cause_codes: "S720,v43.5,W190", diagnoses: "S720,S720,T141,T150"}
          - {has_transport_code: true, episode_id: b, cause_codes: "W19X,S000,V435", diagnoses: "R69X"}
          - {has_transport_code: true, episode_id: c, cause_codes: V2341, diagnoses: "S82.21,S5250,S0651,S42.11XA"}
    expect:
      rows:
        - {episode_id: a, external_cause: V435, injury_codes: "[S720, T141]"}
        - {episode_id: b, external_cause: W19, injury_codes: "[]"}
        - {episode_id: c, external_cause: V234, injury_codes: "[S065, S421, S525, S8221]"}

  - name: the_finished_copy_and_the_latest_snapshot_stand
    model: transport_hes_episodes
    given:
      - input: ref('hes_episode_rows')
        rows:
          - {has_transport_code: true, episode_id: a, cause_codes: V435, episode_status: 1, age: 1}
          - {has_transport_code: true, episode_id: a, cause_codes: V435, episode_status: 3, age: 2}
          - {has_transport_code: true, episode_id: b, cause_codes: V435, archived_on: 2024-01-01, age: 3}
          - {has_transport_code: true, episode_id: b, cause_codes: V435, archived_on: 2024-06-01, age: 4}
    expect:
      rows:
        - {episode_id: a, age: 2}
        - {episode_id: b, age: 4}

  - name: later_episodes_stay_only_for_people_with_a_transport_cause
    model: transport_hes_episodes
    given:
      - input: ref('hes_episode_rows')
        rows:
          - {has_transport_code: true, episode_id: a, person_id: p, cause_codes: V435}
          - {has_transport_code: false, episode_id: b, person_id: p, cause_codes: S720}
          - {has_transport_code: false, episode_id: c, person_id: q, cause_codes: S720}
    expect:
      rows: [{episode_id: a}, {episode_id: b}]
