seeds:
  - name: released_defaults
    description: >
      One row per setting that has a default, and per seed that defines a method, as `run_record`
      gives it in this release. The report says what differs from these, so leave them as they are
      when you change a setting or a seed.
    config:
      column_types: {section: varchar, item: varchar, default_value: varchar}
