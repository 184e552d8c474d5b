models:
  - name: linkage_sensitivity
    description: >
      One row per lowest band kept and group of traffic admissions: the main results at each band
      threshold.
    data_tests:
      - unique_key:
          arguments: {columns: [lowest_band_order, dimension, category]}
    columns:
      - name: lowest_band_order
        data_type: integer
        description: 1 for the worst band, rising to the best.
      - name: lowest_band
        data_type: varchar
        description: Links in this band or above count as linked.
      - name: dimension
        data_type: varchar
        description: >
          `all`, `year` or `road_user`.
      - name: category
        data_type: varchar
        description: '{{ doc("linkage_category") }}'
      - name: admissions
        data_type: bigint
        description: '{{ doc("linkage_traffic_admissions") }}'
      - name: linked
        data_type: bigint
        description: Those linked at this threshold.
      - name: linkage_rate
        data_type: double
        description: '{{ doc("linkage_rate") }}'
      - name: mean_length_of_stay_days
        data_type: double
        description: >
          The mean stay of linked admissions; null if more than `linkage_unknown_stay_share` of them
          have no recorded discharge.
      - name: recorded_slight_share
        data_type: double
        description: The share of linked admissions whom the police recorded as slightly injured.
      - name: null_reason
        data_type: varchar
        description: >
          `partial_police_area` where the rate is null because too many people cross the boundary
          of the police extract.
      - name: is_part_year
        data_type: boolean
        description: '{{ doc("linkage_is_part_year") }}'
      - name: linkage_method
        data_type: varchar
        description: '{{ doc("linkage_method") }}'
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'
