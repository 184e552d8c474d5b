models:
  - name: work_unit_years
    description: >
      One row per geographic unit and year, with its working vehicles by DfT's method and with every
      force given the national average effect.
