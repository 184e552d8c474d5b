models:
  - name: linkage_lsoa_areas
    description: >
      One row per LSOA code, with its police force area and current local authority, for
      homes that have no postcode.
