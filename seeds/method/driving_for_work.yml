seeds:
  - name: work_journey_purposes
    description: >
      One row per journey purpose code of each STATS19 specification, with its harmonised category.
      From Table 2 of DfT's driving-for-work method note (September 2026). `other` is settled later,
      by force and year. A code that is not listed is unknown.
    config:
      column_types:
        specification: integer
        journey_purpose_code: integer
        label: varchar
        recorded_purpose: varchar
        is_commuting: boolean

  - name: work_vehicle_types
    description: >
      One row per STATS19 vehicle type, with its business rule (section 6.4 of DfT's note) and its
      group in Table 6. The note names kinds of vehicle; the codes and the reporting groups are our
      reading. Row -1 serves any type that is missing or not listed.
    config:
      column_types:
        vehicle_type: integer
        vehicle_group: varchar
        road_user: varchar
        adjustment_group: varchar
        is_always_work: boolean
        is_work_when_commuting: boolean
    columns:
      - name: vehicle_type
        data_tests: [unique]
      - name: road_user
        description: The reporting group of casualties whose `casualty_type` has this code.
      - name: adjustment_group
        description: The group in Table 6, or `none` for a type that the adjustment leaves alone.
