models:
  - name: work_unknown_areas
    description: >
      One row per missing or unknown local authority code, year, and authority in which its
      collisions were placed. Empty if every code is known.
    data_tests:
      - unique_key:
          arguments:
            columns: [recorded_code, collision_year, placed_by, area]
            nullable: [recorded_code]
    columns:
      - name: recorded_code
        data_type: varchar
        description: The code or name in the file. Null where it is missing.
      - {name: collision_year, data_type: integer, description: '{{ doc("collision_year") }}'}
      - name: placed_by
        data_type: varchar
        description: >
          `highway_authority` (the record names a unitary one), `predecessor` (the code's collisions
          lie in one authority), `coordinates` (approximate, near a boundary) or `none`.
      - {name: area, data_type: varchar, description: The current authority's name.}
      - {name: area_code, data_type: varchar, description: '{{ doc("work_area_code") }}'}
      - {name: collisions, data_type: bigint, description: Collisions placed in this way.}
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}
