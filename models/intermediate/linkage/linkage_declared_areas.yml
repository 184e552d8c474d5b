models:
  - name: linkage_declared_areas
    description: >
      One row per area that `linkage_police_areas` or `linkage_hospital_areas` names.
      `local_authority_code` is null for a whole police force area.

unit_tests:
  - name: an_area_is_a_force_a_country_or_an_authority
    model: linkage_declared_areas
    given:
      - input: ref('police_forces')
      - input: ref('current_authorities')
      - input: ref('linkage_settings')
        rows: [{linkage_police_areas: "dorset, 14,E23000001, Scotland, Leeds, E08000032"}]
    expect:
      format: csv
      rows: |
        setting,police_force_area,local_authority_code
        linkage_police_areas,E23000039,
        linkage_police_areas,E23000011,
        linkage_police_areas,E23000001,
        linkage_police_areas,S23000009,
        linkage_police_areas,E23000010,E08000035
        linkage_police_areas,E23000010,E08000032
