seeds:
  - name: police_forces
    description: >
      One row per STATS19 police force code. Codes and names are from DfT's 2024 data guide (Open
      Government Licence). Scotland's eight former forces keep their own codes until 2019.
    config:
      column_types:
        police_force: integer
        police_force_name: varchar
        country: varchar
        police_force_area: varchar
    columns:
      - name: police_force_area
        description: ONS code of the force's area, as in the postcode files. Scotland has one.

  - name: local_authorities
    description: >
      One row per code that STATS19 has used for a district or highway authority: ONS codes, and the
      numbers of the older files. From DfT's 2024 data guide (Open Government Licence). `current_code`
      follows ONS's code changes to 2025.
    config:
      column_types:
        local_authority_code: varchar
        local_authority_name: varchar
        current_code: varchar
    columns:
      - name: local_authority_code
        data_tests: [unique]
      - name: current_code
        description: >
          The current authority that contains the whole of this one. Null if it was divided, or
          abolished before 2010. Heathrow is in Hillingdon, as in DfT's current boundaries.

  - name: lsoa_authorities
    description: >
      One row per range of 2011 and 2021 LSOA codes (2011 data zones in Scotland) that lies in one
      current authority. From ONS's lookups (Open Government Licence).
    config:
      column_types: {first_lsoa: varchar, last_lsoa: varchar, local_authority_code: varchar}

  - name: current_authorities
    description: >
      One row per district or unitary authority of Great Britain in 2025, with the areas that
      contain it. From ONS's lookups (Open Government Licence).
    config:
      column_types:
        local_authority_code: varchar
        local_authority_name: varchar
        highway_authority_code: varchar
        highway_authority_name: varchar
        police_force_area: varchar
        former_police_force: integer
    columns:
      - name: local_authority_code
        data_tests: [unique]
      - name: former_police_force
        description: For Scotland, the force whose code STATS19 used there until 2019.
