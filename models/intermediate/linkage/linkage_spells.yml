models:
  - name: linkage_spells
    description: >
      One row per first episode, with the length of stay, death and injuries of its whole spell.
      HES records the discharge on the last episode only, so without it stay and death are null.

unit_tests:
  - name: stay_death_and_injuries_come_from_the_whole_spell
    model: linkage_spells
    given:
      - input: ref('stg_hes_episodes')
        format: sql
        rows: |
          select *, date '2017-06-01' as admission_date, 'R1' as provider_code
          from (values
            ('1', 'a', 's1', 1, null, null, 8, ['S720', 'S060']),
            ('2', 'a', null, 2, 9, null, 4, ['S720', 'S224']),
            ('3', 'b', 's2', 1, 0, null, 1, []),
            ('4', 'b', 's3', 1, null, date '2017-06-06', 1, ['S720']),
            ('5', 'c', 's4', 1, null, null, null, null),
            ('6', 'd', 's5', 1, null, null, 8, ['S720', 'S7201', 'S8221'])
          ) as episodes (
            episode_id, person_id, spell_id, episode_order, spell_duration, discharge_date,
            discharge_method, injury_codes
          )
    expect:
      rows:
        - {episode_id: "1", length_of_stay_days: 9, has_died: true, injury_count: 3}
        - {episode_id: "3", length_of_stay_days: 0, has_died: false, injury_count: 0}
        - {episode_id: "4", length_of_stay_days: 5, has_died: false, injury_count: 1}
        - {episode_id: "5", length_of_stay_days: null, has_died: null, injury_count: null}
        - {episode_id: "6", length_of_stay_days: null, has_died: null, injury_count: 2}
