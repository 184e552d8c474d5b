models:
  - name: linkage_border_flows
    description: >
      One row, with the flows across the boundary of the area that STATS19 covers. Visitors hurt in
      the area are seen when they link. Residents hurt elsewhere cannot link, and are estimated.
    columns:
      - name: visitor_share
        description: The share of traffic links whose patient lives outside the area.
      - name: outflow_per_link
        description: >
          Admitted residents who were recorded outside the area, for each one recorded in it.

unit_tests:
  - name: the_national_ratio_is_scaled_by_how_far_the_hospital_records_extend
    description: >
      Nationally, 30 residents are hurt elsewhere in England for 100 in the area. Visitors link at
      0.1, a fifth of the residents' rate, so the ratio is 0.3 x 0.8.
    model: linkage_border_flows
    given:
      - input: ref('linkage_area_coverage')
        rows:
          - {police_force_area: E1, has_police_data: true}
          - {police_force_area: E2, has_police_data: false}
      - input: ref('national_casualty_flows')
        format: csv
        rows: |
          home_force_area,collision_force_area,casualties
          E1,E1,100
          E1,E2,30
          E1,W1,50
          E2,E1,15
      - input: ref('linkage_admission_groups')
        format: sql
        rows: |
          select 'traffic' as traffic_status, range < 160 as is_in_police_area,
            range < 80 or range >= 340 as is_linked
          from range(360)
    expect:
      rows:
        - {visitor_share: 0.2, outflow_per_link: 0.24}
