models:
  - name: linkage_force_coverage
    description: >
      One row per year and police force area, with whether each source covers it: as the settings
      declare, or else as inferred from the records. The row with a null area is for admissions
      whose home is unknown. `linkage_area_coverage` refines it by local authority.

unit_tests:
  - name: one_force_against_national_hes_leaves_out_other_and_unknown_homes
    model: linkage_force_coverage
    given:
      - &no_split_force
        input: ref('linkage_authority_coverage')
        format: sql
        rows: select 0 as calendar_year, '' as local_authority_code, true as has_police_data
      - input: ref('linkage_declared_areas')
        format: sql
        rows: select '' as setting, '' as police_force_area
      - input: ref('linkage_area_counts')
        format: sql
        rows: |
          select 2017 as calendar_year, 'a' as local_authority_code, *, 0 as health_records
          from (values
            ('E1', 1000, 250), ('E2', 0, 5000), ('E3', 3, 900), (null, 0, 80)
          ) as counts (police_force_area, casualties, admissions)
    expect:
      format: csv
      rows: |
        police_force_area,has_police_data,has_hospital_data
        E1,true,true
        E2,false,true
        E3,false,true
        ,false,true

  - name: a_regional_extract_does_not_cover_its_neighbours
    model: linkage_force_coverage
    given:
      - *no_split_force
      - input: ref('linkage_declared_areas')
        format: sql
        rows: select '' as setting, '' as police_force_area
      - input: ref('linkage_area_counts')
        format: sql
        rows: |
          select 2017 as calendar_year, 'a' as local_authority_code, *, 0 as health_records
          from (values
            ('E1', 1000, 250), ('E2', 1000, 200), ('E3', 1000, 80), ('E4', 9000, 5), (null, 0, 8)
          ) as counts (police_force_area, casualties, admissions)
    expect:
      format: csv
      rows: |
        police_force_area,has_police_data,has_hospital_data
        E1,true,true
        E2,true,true
        E3,true,false
        E4,true,false
        ,true,true

  - name: a_national_extract_covers_all_of_england_with_the_city_and_not_wales
    model: linkage_force_coverage
    given:
      - *no_split_force
      - input: ref('linkage_declared_areas')
        format: sql
        rows: select '' as setting, '' as police_force_area
      - input: ref('linkage_area_counts')
        format: sql
        rows: |
          select 2017 as calendar_year, 'a' as local_authority_code, *, 0 as health_records
          from (values
            ('E1', 9000, 3000), ('E23000001', 9000, 1200), ('E23000034', 300, 1), ('E2', 4, 0),
            ('W1', 1000, 90), ('S1', 4, 0)
          ) as counts (police_force_area, casualties, admissions)
    expect:
      format: csv
      rows: |
        police_force_area,has_police_data,has_hospital_data
        E1,true,true
        E23000001,true,true
        E23000034,true,true
        E2,true,true
        W1,true,false
        S1,true,false

  - name: a_setting_overrides_the_inference
    model: linkage_force_coverage
    given:
      - *no_split_force
      - input: ref('linkage_declared_areas')
        format: sql
        rows: select 'linkage_hospital_areas' as setting, 'E2' as police_force_area
      - input: ref('linkage_area_counts')
        format: sql
        rows: |
          select 2017 as calendar_year, 'a' as local_authority_code, *, 0 as health_records
          from (values
            ('E1', 1000, 250), ('E2', 1000, 5)
          ) as counts (police_force_area, casualties, admissions)
    expect:
      format: csv
      rows: |
        police_force_area,has_police_data,has_hospital_data
        E1,true,false
        E2,true,true

  - name: a_registry_covers_scotland_at_a_rate_that_hes_could_not
    model: linkage_force_coverage
    given:
      - *no_split_force
      - input: ref('linkage_declared_areas')
        format: sql
        rows: select '' as setting, '' as police_force_area
      - input: ref('linkage_area_counts')
        format: sql
        rows: |
          select 2017 as calendar_year, 'a' as local_authority_code, *, admissions as health_records
          from (values ('E1', 1000, 1), ('S1', 5000, 250)) as counts (police_force_area, casualties, admissions)
    expect:
      format: csv
      rows: |
        police_force_area,has_hospital_data
        E1,false
        S1,true
