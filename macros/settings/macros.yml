macros:
  - name: begin_build
    description: >
      The start hook. It passes the graph, selection and settings to
      `road_casualties.build.lifecycle`, and fails before any node runs if that refuses them.
  - name: end_build
    description: >
      The end hook. It records each node's outcome, sets `build_status` and logs the summary.
    arguments: [{name: results}]
  - name: _is_building
    description: >
      Whether the dbt command can change or test a table.
  - name: get_setting_values
    description: >
      The value of each setting that has a rule in a settings model's `meta`.
    arguments: [{name: node}]
  - name: setting_columns
    description: >
      SQL for those values as typed columns.
    arguments: [{name: node}]
  - name: raise_user_error
    description: >
      Stops at compile time, with a message that is shown without a macro stack.
    arguments: [{name: message}]
  - name: user_error
    description: >
      SQL that stops at run time, with a message that is shown alone.
    arguments: [{name: message_expression}]
