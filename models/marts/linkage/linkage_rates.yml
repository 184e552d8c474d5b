models:
  - name: linkage_rates
    description: >
      One row per group of traffic admissions, with its linkage rate beside DfT's. Each dimension
      divides up all the admissions.
    data_tests:
      - unique_key:
          arguments: {columns: [dimension, category]}
    columns:
      - name: dimension
        data_type: varchar
        description: >
          `all`, `year`, `road_user`, `counterpart`, `cyclist_counterpart`, `police_force_area`
          (of the home; `other_areas` holds links from outside the police files' area), `age`, `sex`,
          `length_of_stay` (nights; all `unknown` if over `linkage_unknown_stay_share` are) or
          `injury_count`.
      - name: category
        data_type: varchar
        description: '{{ doc("linkage_category") }}'
      - name: category_label
        data_type: varchar
        description: '{{ doc("linkage_category_label") }}'
      - name: category_order
        data_type: integer
        description: '{{ doc("linkage_category_order") }}'
      - name: admissions
        data_type: bigint
        description: '{{ doc("linkage_traffic_admissions") }}'
      - name: linked
        data_type: bigint
        description: Those whose link counts as linked.
      - name: linkage_rate
        data_type: double
        description: '{{ doc("linkage_rate") }}'
      - name: dft_linkage_rate
        data_type: double
        description: '{{ doc("linkage_dft_figure") }}'
      - name: null_reason
        data_type: varchar
        description: >
          `partial_police_area` where the rate is null because too many people cross the boundary
          of the police extract, and for `other_areas`.
      - name: is_part_year
        data_type: boolean
        description: '{{ doc("linkage_is_part_year") }}'
      - name: linkage_method
        data_type: varchar
        description: '{{ doc("linkage_method") }}'
      - name: is_simulated
        data_type: boolean
        description: '{{ doc("is_simulated") }}'

unit_tests:
  - name: one_forces_rate_counts_residents_hurt_elsewhere_in_place_of_visitors
    description: >
      200 residents have 80 links, and 20 visitors link. For each of the 80, 0.375 more would have
      linked elsewhere, so the residents' rate is (80 + 30) / 200.
    model: linkage_rates
    given:
      - {input: ref('linkage_months'), rows: []}
      - {input: ref('selected_method'), rows: []}
      - {input: ref('dft_linkage_figures'), rows: []}
      - {input: ref('linkage_rate_scope'), rows: [{admission_rate_null_reason: null}]}
      - {input: ref('linkage_border_flows'), rows: [{visitor_share: 0.2, outflow_per_link: 0.375}]}
      - input: ref('linkage_group_years')
        format: csv
        rows: |
          dimension,category,is_linked,admissions
          all,all,true,100
          all,all,false,120
          police_force_area,Kent,true,80
          police_force_area,Kent,false,120
          police_force_area,other_areas,true,20
    expect:
      format: csv
      rows: |
        category,admissions,linked,linkage_rate,null_reason
        all,220,100,0.55,
        Kent,200,80,0.55,
        other_areas,20,20,,partial_police_area
