models:
  - name: work_force_years
    description: >
      One row per police force and year, with how it records journey purpose (section 3.2). Figure 1
      plots `work_share_of_known`.
    data_tests:
      - unique_key:
          arguments:
            columns: [police_force, collision_year]
            nullable: [police_force]
    columns:
      - {name: police_force, data_type: integer, description: '{{ doc("police_force") }}'}
      - {name: police_force_name, data_type: varchar, description: The force's name.}
      - {name: collision_year, data_type: integer, description: '{{ doc("collision_year") }}'}
      - {name: vehicles, data_type: bigint, description: All vehicles.}
      - {name: work_vehicles, data_type: bigint, description: '{{ doc("work_vehicles_recorded") }}'}
      - name: non_work_vehicles
        data_type: bigint
        description: '{{ doc("work_non_work_vehicles") }}'
      - name: unknown_vehicles
        data_type: bigint
        description: '{{ doc("work_unknown_vehicles") }}'
      - name: training_records
        data_type: bigint
        description: Vehicles that meet the conditions for the training set.
      - name: work_share_of_known
        data_type: double
        description: Work as a share of work and non-work.
      - name: other_vehicles
        data_type: bigint
        description: >
          Vehicles recorded as Other. Null without any 2011-specification record, as are the next
          two columns.
      - name: other_share
        data_type: double
        description: >
          Other as a share of 2011-specification vehicles with a stated purpose, Other included.
      - name: is_active_user
        data_type: boolean
        description: Whether the force actively used Other in the year.
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}
