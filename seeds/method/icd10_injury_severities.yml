seeds:
  - name: icd10_injury_severities
    description: >
      One row per map version and ICD-10 injury code or three-character category, with its
      approximate Abbreviated Injury Scale (AIS) severity. It has had no clinical review.
      `road_casualties.linkage.icdpic` derives it from the MIT-licensed tables of icdpicpy; the
      notice is in `icd10_injury_severities.LICENSE.txt`.
    config:
      column_types:
        version: varchar
        code: varchar
        ais: integer
        ais_low: integer
        ais_high: integer
    columns:
      - name: ais
        description: The lower median over the code's ICD-10-CM children.
      - name: ais_low
        description: The lowest value among the children.
      - name: ais_high
        description: The highest value among the children.
