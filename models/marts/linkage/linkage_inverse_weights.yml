models:
  - name: linkage_inverse_weights
    description: >
      One row per linked traffic admission, with an inverse probability weight that makes the
      linked represent all traffic admissions.
      It corrects for what the hospital record shows, and for nothing else.
    data_tests:
      - unique_key:
          arguments: {columns: [admission_id]}
    columns:
      - name: admission_id
        data_type: varchar
        description: '{{ doc("admission_id") }}'
      - name: collision_index
        data_type: varchar
        description: '{{ doc("collision_index") }}'
      - name: vehicle_reference
        data_type: integer
        description: '{{ doc("vehicle_reference") }}'
      - name: casualty_reference
        data_type: integer
        description: '{{ doc("casualty_reference") }}'
      - name: link_probability
        data_type: double
        description: The fitted probability that an admission like this one links.
      - name: weight
        data_type: decimal(9, 4)
        description: One over that probability; at most 100.
      - name: linkage_method
        data_type: varchar
        description: '{{ doc("linkage_method") }}'
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
