models:
  - name: work_inferred_authorities
    description: >
      One row per collision whose local authority code is missing or unknown, with the authority
      that its other fields give.

unit_tests:
  - name: an_unknown_code_is_placed_by_its_predecessor_or_its_coordinates
    model: work_inferred_authorities
    given:
      - input: ref('authority_grid')
        rows:
          - {grid_row: 5300, first_column: 0, last_column: 9, local_authority_code: west}
          - {grid_row: 5300, first_column: 10, last_column: 19, local_authority_code: east}
      - {input: ref('work_years'), rows: [{collision_year: 2027}]}
      - input: ref('work_recorded_authorities')
        format: sql
        rows: |
          select hash(recorded_code, null::varchar, null::varchar) as recorded_authority_key, *
          from (values
            ('old', 'west', null), ('other', null, 'city'), ('new', null, null),
            ('merged', null, null), (null, null, null)
          ) as codes (recorded_code, district_code, unitary_code)
      - input: ref('stg_collisions')
        format: csv
        rows: |
          collision_index,collision_year,local_authority_ons_district,latitude,longitude
          known,2027,old,53.005,0.05
          unitary,2027,other,53.005,0.05
          renamed,2027,new,53.005,0.05
          no_position,2027,new,,
          merged_west,2027,merged,53.005,0.05
          merged_east,2027,merged,53.005,0.15
          no_code,2027,,53.005,0.22
          far_away,2027,,53.005,1.5
    expect:
      format: csv
      rows: |
        collision_index,local_authority_code,placed_by
        unitary,city,highway_authority
        renamed,west,predecessor
        no_position,west,predecessor
        merged_west,west,coordinates
        merged_east,east,coordinates
        no_code,east,coordinates
        far_away,,none
