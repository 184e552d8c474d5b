seeds:
  - name: icd10_transport_codes
    description: >
      One row per ICD-10 code and category in the hospital cohort (V01 to V89 without V81), with
      what it says about the casualty. Our mapping, from the structure of WHO's 2019
      classification. A blank means that the code does not say.
    config:
      column_types:
        code: varchar
        road_user: varchar
        casualty_class: varchar
        counterpart: varchar
        has_other_vehicle: boolean
        traffic_status: varchar
    columns:
      - name: code
        data_tests: [unique]

  - name: stats19_road_users
    description: >
      One row per STATS19 casualty type, with the road user group that it shares with ICD-10.
      Our mapping, from DfT's data guide. A blank, or a type that is not here, is unknown.
    config:
      column_types:
        casualty_type: integer
        road_user: varchar
    columns:
      - name: casualty_type
        data_tests: [unique]
