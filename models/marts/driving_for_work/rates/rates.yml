models:
  - name: work_rates
    description: >
      One row per area, year, severity and denominator: casualties in work-related collisions per
      resident or per vehicle mile. It is empty without the files in `areas/`. A part of an area or
      of a year has no rate, nor has an area or year that those files lack.
    data_tests:
      - unique_key:
          arguments: {columns: [area_type, area, collision_year, severity, denominator]}
    columns:
      - &area_type {name: area_type, data_type: varchar, description: '{{ doc("work_area_type") }}'}
      - &area {name: area, data_type: varchar, description: '{{ doc("work_area") }}'}
      - &area_code {name: area_code, data_type: varchar, description: "The area's ONS code."}
      - {name: collision_year, data_type: integer, description: '{{ doc("collision_year") }}'}
      - {name: severity, data_type: varchar, description: '{{ doc("work_severity") }}'}
      - name: denominator
        data_type: varchar
        description: >
          `million_residents` or `billion_vehicle_miles`, for everyone hurt in a work-related
          collision. `billion_van_miles` or `billion_goods_vehicle_miles`, for everyone hurt in a
          collision with a working vehicle of that type. Miles include those not driven for work.
      - {name: exposure, data_type: double, description: "The number of units of `denominator`."}
      - &estimate {name: estimate, data_type: double, description: The estimated number of casualties.}
      - {name: rate, data_type: double, description: "`estimate` over `exposure`."}
      - name: lower
        data_type: double
        description: The lower 95% confidence limit, which allows for unknown journey purposes only.
      - &upper {name: upper, data_type: double, description: The upper limit.}
      - {name: standard_error, data_type: double, description: The rate's standard error.}
      - &force_neutral
        name: force_neutral
        data_type: double
        description: The rate if every police force had the average recording practice.
      - &has_recording_bias
        name: has_recording_bias
        data_type: boolean
        description: >
          True if the area is flagged for recording practice. The interval then covers
          `force_neutral` too.
      - {name: is_low_reliability, data_type: boolean, description: "As in `work_estimates`."}
      - {name: is_provisional, data_type: boolean, description: '{{ doc("is_provisional") }}'}
      - &few_forces
        name: is_fitted_on_few_forces
        data_type: boolean
        description: '{{ doc("is_fitted_on_few_forces") }}'
      - &shipped {name: is_shipped_model, data_type: boolean, description: '{{ doc("is_shipped_model") }}'}
      - &simulated {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}

  - name: work_pooled_rates
    description: >
      One row per area: people killed or seriously injured in work-related collisions per million
      residents a year, over the latest three final years with rates. Unlike those of `work_rates`,
      its intervals allow for chance in the number of collisions, so that areas can be compared.
    columns:
      - *area_type
      - *area
      - *area_code
      - &severity
        name: severity
        data_type: varchar
        description: "`ksi_adjusted` if the latest year has it, and otherwise `ksi`."
      - &years {name: collision_years, data_type: "integer[]", description: The years pooled.}
      - *estimate
      - name: estimation_error
        data_type: double
        description: The sum of the years' standard errors in `work_estimates`.
      - {name: exposure, data_type: double, description: "Millions of residents, summed over the years."}
      - &rate {name: rate, data_type: double, description: The area's rate per million residents a year.}
      - {name: lower, data_type: double, description: The lower 95% confidence limit.}
      - *upper
      - *force_neutral
      - *has_recording_bias
      - *few_forces
      - *shipped
      - *simulated

  - name: work_area_comparisons
    description: >
      One row per area, kind of comparison and comparator, from `work_pooled_rates`. A comparator
      must be in the input.
    columns:
      - *area_type
      - *area
      - *area_code
      - name: comparison
        data_type: varchar
        description: >
          `neighbouring`: an authority of the same type that shares a boundary. `similar`: one of
          the five nearest in population, density and shares aged under 16 and over 64. `national`:
          Great Britain.
      - {name: comparator, data_type: varchar, description: The other area's name.}
      - {name: comparator_code, data_type: varchar, description: The other area's ONS code.}
      - *severity
      - *years
      - *rate
      - {name: comparator_rate, data_type: double, description: The other area's rate.}
      - name: has_recording_bias
        data_type: boolean
        description: True if either area is flagged for recording practice.
      - name: outcome
        data_type: varchar
        description: >
          `higher` or `lower` if the area's rate differs from the comparator's at the 5% level, under
          both DfT's method and average recording. `depends_on_recording` if under only one.
          Otherwise `no_clear_difference`, or `not_comparable` if severity is not adjusted.
      - *few_forces
      - *shipped
      - *simulated

unit_tests:
  - name: only_a_whole_area_and_year_with_a_denominator_has_a_rate
    model: work_rates
    given:
      - {input: ref('stats19_source'), rows: []}
      - {input: ref('work_training_summary'), rows: []}
      - input: ref('area_statistics')
        format: csv
        rows: |
          area_code,statistic,year,value
          a,residents,2024,500000
          a,residents,2025,500000
          a,van_miles,2024,2000000000
          a,goods_vehicle_miles,2024,1000000000
          a,vehicle_miles,2024,0
      - input: ref('work_estimates')
        format: sql
        rows: |
          select
            'casualties_by_collision' as measure, 'all' as severity, '' as area_type, *,
            estimate - 2 as lower, estimate + 2 as upper, 1 as standard_error,
            estimate as force_neutral, collision_year = 2025 as has_part_year,
            false as has_recording_bias, false as is_low_reliability, false as is_provisional
          from (values
            ('A', 'a', 2023, 'all', 'All', 30),
            ('A', 'a', 2024, 'all', 'All', 40),
            ('A', 'a', 2024, 'working_vehicle_type', 'Van', 10),
            ('A', 'a', 2025, 'all', 'All', 20),
            ('A (part)', null, 2024, 'all', 'All', 5)
          ) as estimates (area, area_code, collision_year, breakdown, category, estimate)
    expect:
      format: csv
      rows: |
        area,collision_year,denominator,rate,lower,upper
        A,2024,million_residents,80,76,84
        A,2024,billion_van_miles,5,4,6
        A,2024,billion_goods_vehicle_miles,0,0,0

  - name: a_difference_between_areas_must_hold_under_both_estimates
    model: work_area_comparisons
    given:
      - {input: ref('stats19_source'), rows: []}
      - {input: ref('work_training_summary'), rows: []}
      - input: ref('area_statistics')
        format: sql
        rows: |
          select *, 'boundary' as statistic, null::integer as year, null::double as value
          from (values ('a', [1, 2, 3, 4]), ('b', [1]), ('c', [2]), ('d', [3]), ('e', [4]), ('far', [5]))
            as boundaries (area_code, arcs)
      - input: ref('work_pooled_rates')
        format: sql
        # For a and b the variance is 1.3 * (100 + 50) + 3 * 3 + 4 * 4 = 220, so a difference over
        # 29.1 is clear. That limit is 30.6 for c, 36.0 for d and 32.7 for e.
        rows: |
          select
            *, area_code as area, 'local_authority' as area_type, 'ksi_adjusted' as severity,
            [2025] as collision_years, false as has_recording_bias, 1.0 as exposure,
            rate as estimate
          from (values
            ('a', 100, 90, 3), ('b', 50, 50, 4), ('c', 68, 68, 4), ('d', 140, 140, 4),
            ('e', 95, 95, 4), ('far', 1, 1, 4)
          ) as rates (area_code, rate, force_neutral, estimation_error)
    expect:
      format: csv
      rows: |
        area,comparator,outcome
        a,b,higher
        a,c,depends_on_recording
        a,d,lower
        a,e,no_clear_difference
        b,a,lower
        c,a,depends_on_recording
        d,a,higher
        e,a,no_clear_difference
