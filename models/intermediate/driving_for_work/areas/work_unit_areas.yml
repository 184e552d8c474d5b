models:
  - name: work_unit_areas
    description: >
      One row per geographic unit and type of area, with the area's name and code. A unit is a
      combination of force, local authority and highway authority; every area is a sum of units.
