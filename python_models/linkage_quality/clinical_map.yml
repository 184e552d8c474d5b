models:
  - name: clinical_map
    description: >
      One row per ICD-10 code or category of the map to AIS that applies: the file
      `clinical_map_file`, or else the seed's version `clinical_map_version`.
