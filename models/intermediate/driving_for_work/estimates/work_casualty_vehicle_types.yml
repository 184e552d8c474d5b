models:
  - name: work_casualty_vehicle_types
    description: >
      One row per casualty, severity part and type of vehicle in their collision, with the
      probability that a vehicle of that type was working.
