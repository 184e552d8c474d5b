models:
  - name: injury_scores
    description: >
      One row per injury code (S00 to T14) in the cohort, with its approximate severity on the
      Abbreviated Injury Scale (AIS) and its body region. The shipped map has had no clinical
      review.
    data_tests:
      - unique_key:
          arguments: {columns: [injury_code]}
    columns:
      - name: injury_code
        data_type: varchar
        description: The ICD-10 code, with no dot, as in `admission_details.injury_codes`.
      - name: ais
        data_type: integer
        description: 1 (minor) to 6 (maximal); null if the map does not score the code.
      - name: ais_low
        data_type: integer
        description: The lowest AIS of the injuries that the code covers.
      - name: ais_high
        data_type: integer
        description: The highest AIS of the injuries that the code covers.
      - name: body_region
        data_type: varchar
        description: >
          From the code's block of ICD-10: `head`, `neck`, `thorax`, `abdomen_and_pelvis`,
          `upper_limb`, `lower_limb`, `multiple` or `unspecified`.
      - name: map_code
        data_type: varchar
        description: >
          The row of the map that applied: the code, or else its first four or three characters.
      - name: admissions
        data_type: bigint
        description: Cohort admissions with the code.
      - name: clinical_map_version
        data_type: varchar
        description: '{{ doc("clinical_map_version") }}'
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'

unit_tests:
  - name: an_unlisted_code_takes_its_category_but_a_code_listed_as_unknown_does_not
    model: injury_scores
    overrides:
      macros: {is_simulated: "true"}
    given:
      - input: ref('linkage_admissions')
        format: sql
        rows: select unnest([['S720', 'S727'], ['S720', 'S7201', 'S729', 'T07']]) as injury_codes
      - input: ref('clinical_map')
        format: csv
        rows: |
          code,ais
          S72,2
          S720,3
          S729,
      - {input: ref('input_sources'), rows: []}
    expect:
      format: csv
      rows: |
        injury_code,ais,body_region,map_code,admissions
        S720,3,lower_limb,S720,2
        S7201,3,lower_limb,S720,1
        S727,2,lower_limb,S72,1
        S729,,lower_limb,S729,1
        T07,,multiple,,1
