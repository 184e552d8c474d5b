models:
  - name: learned_links
    description: >
      One row per admission that the learned method links, with a match probability of at least
      `learned_minimum_probability`. No casualty appears twice. The method is this project's own, not
      DfT's: a Fellegi-Sunter model fitted by expectation-maximisation.
      The eight weights add up to the pair's log odds, base 2, before competing pairs.
    data_tests:
      - unique_key:
          arguments: {columns: [admission_id]}
      - unique_key:
          arguments: {columns: [collision_index, vehicle_reference, casualty_reference]}
    columns:
      - {name: admission_id, data_type: varchar, description: '{{ doc("admission_id") }}'}
      - {name: collision_index, data_type: varchar, description: '{{ doc("collision_index") }}'}
      - {name: vehicle_reference, data_type: integer, description: '{{ doc("vehicle_reference") }}'}
      - {name: casualty_reference, data_type: integer, description: '{{ doc("casualty_reference") }}'}
      - name: match_probability
        data_type: double
        description: >
          The probability that the two records are the same person, given every competing pair.
          The sum of one minus it is the expected number of false links.
      - name: days_to_admission
        data_type: integer
        description: The admission date less the collision date.
      - name: age_difference
        data_type: integer
        description: The hospital's age less the police's. Null if either is unknown.
      - name: home_agreement
        data_type: varchar
        description: How the two homes compare, as a level of the seed `learned_levels`.
      - name: prior_weight
        data_type: decimal(9, 2)
        description: How likely such a casualty is to be admitted, and such an admission to link.
      - name: date_weight
        data_type: decimal(9, 2)
        description: The delay, given the hour of the collision, against the number of records that day.
      - name: age_weight
        data_type: decimal(9, 2)
        description: The difference in age, with a term-frequency adjustment.
      - name: sex_weight
        data_type: decimal(9, 2)
        description: Agreement on sex.
      - name: place_weight
        data_type: decimal(9, 2)
        description: How the homes compare, and how far the patient lives from the collision.
      - name: road_user_weight
        data_type: decimal(9, 2)
        description: Road user, class, counterpart and traffic status.
      - name: injury_weight
        data_type: decimal(9, 2)
        description: Length of stay, death and number of injuries, given the police's severity.
      - name: calibration_weight
        data_type: decimal(9, 2)
        description: The correction that makes the odds agree with the pairs found on shifted dates.
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}
