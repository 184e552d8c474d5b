models:
  - name: area_statistics
    description: >
      One row per area, statistic and year in `areas/`, under the area's current ONS code. A police
      force has a figure only if each of its highway authorities has. The statistic `boundary` has
      no year: it has `rings` of longitudes and latitudes, and `arcs` that neighbours share.

unit_tests:
  - name: replaced_codes_are_current_and_a_force_needs_all_its_authorities
    model: area_statistics
    given:
      - input: ref('area_files')
        format: sql
        rows: |
          select list(each) as contents from (values
            ('old', 'residents', 2024, 10), ('old', 'residents', 2025, 11),
            ('new', 'residents', 2025, 12), ('b', 'residents', 2025, 5),
            ('merged', 'residents', 2024, 1)
          ) as each (area_code, statistic, year, value)
      - input: ref('current_authorities')
        format: csv
        rows: |
          local_authority_code,local_authority_name,highway_authority_code,police_force_area
          new,A,new,force
          b,B,b,force
      - input: ref('local_authorities')
        format: csv
        rows: |
          local_authority_code,local_authority_name,current_code
          old,A,new
          new,A,new
          merged,Part of B,b
    expect:
      format: csv
      rows: |
        area_code,year,value
        new,2024,10
        new,2025,12
        b,2025,5
        merged,2024,1
        force,2025,17
