models:
  - name: publication_linkage_rates
    description: >
      One row per group of traffic admissions: `linkage_rates`, and the same by deprivation decile,
      with disclosure control.
    constraints: [{type: unique, columns: [dimension, category]}]
    columns:
      - {name: dimension, data_type: varchar, description: "What the groups differ by, or `all` for the total."}
      - {name: category, data_type: varchar, description: "{{ doc('publication_category') }}"}
      - {name: category_order, data_type: integer, description: "{{ doc('publication_category_order') }}"}
      - {name: admissions, data_type: bigint, description: "{{ doc('publication_admissions') }}"}
      - {name: linked, data_type: bigint, description: "Those linked to a police record, rounded. Null if suppressed."}
      - {name: linkage_rate, data_type: double, description: "Rounded links over rounded admissions, adjusted by `linkage_border_flows`."}
      - {name: dft_linkage_rate, data_type: double, description: "The rate that DfT published for England, if any."}
      - {name: is_suppressed, data_type: boolean, description: "{{ doc('publication_is_suppressed') }}"}
      - {name: is_part_year, data_type: boolean, description: "{{ doc('linkage_is_part_year') }}"}
      - {name: is_simulated, data_type: boolean, description: "{{ doc('is_simulated') }}"}

unit_tests:
  - name: rates_come_from_rounded_counts_and_a_suppressed_row_is_not_disclosed_by_its_subgroups
    model: publication_linkage_rates
    given:
      - input: ref('input_sources')
        rows: []
      - input: ref('disclosure_settings')
        rows: [{disclosure_suppress_below: 8, disclosure_round_to: 5, disclosure_suppress_zero: false}]
      - {input: ref('linkage_border_flows'), rows: []}
      - input: ref('unrecorded_admissions')
        rows: []
      - input: ref('publication_linkage_status')
        rows: [{linkage_method: published}]
      - input: ref('linkage_rates')
        format: csv
        rows: |
          dimension,category,category_label,category_order,admissions,linked
          road_user,bus,Bus,1,7,0
          road_user,car,Car,2,52,13
          road_user,pedal_cyclist,Pedal cyclist,3,40,20
          counterpart,motor_vehicle,Motor vehicle,1,59,23
          counterpart,none,None,2,40,10
          cyclist_counterpart,motor_vehicle,Motor vehicle,1,20,10
          cyclist_counterpart,none,None,2,20,10
          cyclist_counterpart,not_a_cyclist,Not a cyclist,3,59,13
    expect:
      format: csv
      rows: |
        category,admissions,linked,linkage_rate
        Bus,,,
        Car,50,15,0.3
        Pedal cyclist,,,
        Motor vehicle,60,25,0.41666667
        None,40,10,0.25
