models:
  - name: linkage_area_coverage
    description: >
      One row per year, police force area and local authority that has a collision or a patient's
      home, with whether each source covers it. Read it with the macros `is_in_police_area` and
      `is_in_hospital_area`. Records with no known authority follow the greater part of their force.
    columns:
      - name: police_share
        description: >
          The share of the force area, by collisions in the national files, that STATS19 covers.
      - name: hospital_share
        description: The same share for the hospital records.
