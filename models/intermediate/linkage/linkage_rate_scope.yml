models:
  - name: linkage_rate_scope
    description: >
      One row, which says why a rate cannot be known from these extracts. An unlinked admission has
      no collision, and an unlinked casualty no hospital, so a rate needs an area whose boundary
      few people cross.
    columns:
      - name: admission_rate_null_reason
        description: >
          `partial_police_area` if the share of admissions with a police record cannot be known.
      - name: casualty_rate_null_reason
        description: >
          `partial_hospital_area` if the share of casualties who were admitted cannot be known.

unit_tests:
  - name: one_forces_residents_against_its_collisions_lack_the_visitors
    model: linkage_rate_scope
    given:
      - &settings
        input: ref('linkage_settings')
        rows: [{linkage_hospital_areas: null}]
      - &one_force
        input: ref('linkage_area_coverage')
        format: csv
        rows: |
          calendar_year,police_force_area,casualties,admissions,has_police_data,has_hospital_data,police_share,hospital_share
          2017,E1,100,30,true,true,1,1
      - {input: ref('linkage_admissions'), rows: []}
      - &no_postcodes {input: ref('stg_postcodes'), rows: []}
      - &lsoas
        input: ref('linkage_lsoa_areas')
        format: sql
        rows: select unnest(['a', 'b']) as lsoa, unnest(['E1', 'E2']) as police_force_area
      - input: ref('linkage_casualties')
        format: sql
        rows: |
          select if(range < 20, 'b', 'a') as home_lsoa, null::varchar as postcode, true as is_serious,
            2017 as collision_year, 'E1' as police_force_area, null::varchar as local_authority_code
          from range(100)
    expect:
      rows:
        - {admission_rate_null_reason: partial_police_area, casualty_rate_null_reason: partial_hospital_area}

  - name: one_provider_admits_an_unknown_share_even_of_a_whole_force
    model: linkage_rate_scope
    given:
      - *settings
      - *one_force
      - *no_postcodes
      - *lsoas
      - {input: ref('linkage_casualties'), rows: []}
      - {input: ref('linkage_admissions'), format: sql, rows: "select 'RR8' as provider_code from range(30)"}
    expect:
      rows:
        - {admission_rate_null_reason: null, casualty_rate_null_reason: partial_hospital_area}
