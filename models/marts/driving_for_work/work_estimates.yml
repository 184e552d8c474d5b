models:
  - name: work_estimates
    description: >
      One row per measure, severity, area, year and category, with a 95% interval. The estimates
      follow DfT's method and the intervals are ours. They cover error in the coefficients and
      adjustment factors, and Bernoulli variation in unknown journeys. They assume that unknown
      journeys resemble known ones: see `work_sensitivity`. Filter on every key column, since the
      table holds totals as well as their parts.
    data_tests:
      - unique_key:
          arguments:
            columns: [measure, severity, area_type, area, period, breakdown, category]
    columns:
      - {name: measure, data_type: varchar, description: '{{ doc("work_measure") }}'}
      - {name: severity, data_type: varchar, description: '{{ doc("work_severity") }}'}
      - {name: area_type, data_type: varchar, description: '{{ doc("work_area_type") }}'}
      - {name: area, data_type: varchar, description: '{{ doc("work_area") }}'}
      - {name: area_code, data_type: varchar, description: '{{ doc("work_area_code") }}'}
      - {name: collision_year, data_type: integer, description: '{{ doc("work_year") }}'}
      - {name: period, data_type: varchar, description: '{{ doc("work_period") }}'}
      - name: breakdown
        data_type: varchar
        description: >
          `all`, `who_is_hurt`, `road_user`, `working_vehicle_type`, `vehicle_type`, `age` or `sex`.
          Authorities have the first four. For casualties, `vehicle_type` is the casualty's own
          vehicle, or the one that struck a pedestrian, whether or not it was working.
          `working_vehicle_type` counts everyone hurt in a collision with a working vehicle of that
          type, so its categories overlap. The others add up to `all`. A category with no record has
          no row.
      - {name: category, data_type: varchar, description: '{{ doc("work_category") }}'}
      - {name: category_order, data_type: integer, description: '{{ doc("work_category_order") }}'}
      - name: records
        data_type: double
        description: >
          The denominator of `share`: all vehicles, collisions or casualties in the category,
          work-related or not. For `who_is_hurt` and `working_vehicle_type`, all casualties.
      - {name: estimate, data_type: double, description: '{{ doc("work_estimate") }}'}
      - {name: lower, data_type: double, description: '{{ doc("work_lower") }}'}
      - {name: upper, data_type: double, description: '{{ doc("work_upper") }}'}
      - {name: standard_error, data_type: double, description: The estimate's standard error.}
      - {name: share, data_type: double, description: "`estimate` over `records`."}
      - {name: share_lower, data_type: double, description: "`lower` over `records`."}
      - {name: share_upper, data_type: double, description: "`upper` over `records`."}
      - name: modelled_share
        data_type: double
        description: >
          The part of the estimate that rests on the model and not on recorded purposes or business
          rules.
      - {name: force_neutral, data_type: double, description: '{{ doc("work_force_neutral") }}'}
      - name: has_few_records
        data_type: boolean
        description: True if `records` is below the setting `work_reliable_minimum_records`.
      - name: has_part_year
        data_type: boolean
        description: True if the input lacks a month of the period.
      - name: has_recording_bias
        data_type: boolean
        description: >
          True if the area is flagged for recording practice in the period (see
          `work_recording_quality`). The interval then covers `force_neutral` too.
      - name: is_low_reliability
        data_type: boolean
        description: True if `reliability_note` gives a reason for caution.
      - name: reliability_note
        data_type: varchar
        description: >
          Any of: few records, a wide interval, little training data for such vehicles, a part year,
          fewer forces or authorities than in other years, sensitivity to recording practice.
      - {name: is_provisional, data_type: boolean, description: '{{ doc("is_provisional") }}'}
      - name: is_fitted_on_few_forces
        data_type: boolean
        description: '{{ doc("is_fitted_on_few_forces") }}'
      - {name: is_shipped_model, data_type: boolean, description: '{{ doc("is_shipped_model") }}'}
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}

unit_tests:
  - name: intervals_join_both_variances_and_stay_within_what_is_possible
    model: work_estimates
    given:
      - {input: ref('stats19_source'), rows: []}
      - {input: ref('work_training_summary'), rows: []}
      - input: ref('work_variances')
        format: sql
        rows: |
          select
            '' as measure, '' as severity, '' as breakdown, 1 as category_order,
            2025 as collision_year, 0.64 as bernoulli_variance, 0.36 as model_variance,
            range as area_id, [2.5, 0, 0, 0, 2.6][range] as sparse_level_estimate
          from range(1, 6)
      - input: ref('work_named_estimates')
        format: sql
        rows: |
          select
            '' as measure, '' as severity, '' as area_type, '' as area_code, '' as period,
            2025 as collision_year, 2025 as year_key, '' as breakdown, '' as category,
            1 as category_order, false as has_fewer_forces, false as has_fewer_authorities,
            false as is_provisional, 8 as force_neutral, area = 'biased' as has_recording_bias, *
          from (values
            (1, 'sound', 30, 10, 5, 20, false),
            (2, 'small', 29, 10, 9, 11, false),
            (3, 'biased', 30, 10, 5, 20, false),
            (4, 'wide', 40, 5, 0, 20, false),
            (5, 'sparse', 40, 10, 5, 20, true)
          ) as sums (area_id, area, records, estimate, minimum, maximum, has_part_year)
    expect:
      format: csv
      rows: |
        area,lower,upper,modelled_share,reliability_note
        sound,8.040036,11.959964,0.5,
        small,9,11,0.1,few records
        biased,6.040036,11.959964,0.5,sensitive to recording practice
        wide,3.040036,6.959964,1,wide interval
        sparse,8.040036,11.959964,0.5,little training data for such vehicles; part year
