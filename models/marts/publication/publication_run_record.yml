models:
  - name: publication_run_record
    description: >
      One row per item of `run_record` that may be published: no hospital count and no directory name.
    data_tests:
      - unique_key: {arguments: {columns: [section, item]}}
    columns:
      - {name: section, data_type: varchar, description: The part of the run that the item describes.}
      - {name: item, data_type: varchar, description: "The setting, seed, package or note."}
      - {name: value, data_type: varchar, description: "Its value, as text."}
      - {name: is_changed, data_type: boolean, description: Whether it is a setting or seed that differs from the release.}
      - {name: is_simulated, data_type: boolean, description: "{{ doc('is_simulated') }}"}

unit_tests:
  - name: hospital_counts_and_directories_stay_out_of_the_published_run_record
    model: publication_run_record
    given:
      - input: ref('released_defaults')
        rows: [{section: settings, item: linkage_fatal_is_serious, default_value: "true"}]
      - input: ref('input_sources')
        rows: []
      - input: ref('run_record')
        rows:
          - {section: linkage, item: published_linkage, value: run}
          - {section: linkage, item: admissions_with_a_postcode, value: 3 of 4}
          - {section: a later section, item: anything, value: "3"}
          - {section: settings, item: work_model_file, value: 'C:\Users\someone\model.json'}
          - {section: settings, item: linkage_fatal_is_serious, value: "true"}
    expect:
      rows:
        - {item: published_linkage, value: run, is_changed: false}
        - {item: work_model_file, value: model.json, is_changed: true}
        - {item: linkage_fatal_is_serious, value: "true", is_changed: false}
