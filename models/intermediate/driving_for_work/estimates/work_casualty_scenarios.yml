models:
  - name: work_casualty_scenarios
    description: >
      One row per casualty and severity part, with their vehicle's and their collision's probability
      under each assumption.
