models:
  - name: linkage_method_comparison
    description: >
      One row per group of admissions, comparing the published method's links (`is_linked`) with the
      learned method's. Admissions on dates or in areas that the police files do not cover are left
      out. The counts have no disclosure control.
    data_tests:
      - unique_key:
          arguments: {columns: [dimension, category]}
    columns:
      - name: dimension
        data_type: varchar
        description: "`all`, `year`, `road_user`, or the published method's `confidence_band`."
      - name: category
        data_type: varchar
        description: The group within the dimension. `none` holds admissions with no value.
      - {name: admissions, data_type: bigint, description: Cohort admissions in the group.}
      - name: published_links
        data_type: bigint
        description: Linked by the published method, which is shared, changed and lost together.
      - name: learned_links
        data_type: bigint
        description: Linked by the learned method, which is shared, changed and gained together.
      - {name: links_shared, data_type: bigint, description: Linked by both to the same casualty.}
      - {name: links_changed, data_type: bigint, description: Linked by both to different casualties.}
      - {name: links_gained, data_type: bigint, description: Linked by the learned method alone.}
      - {name: links_lost, data_type: bigint, description: Linked by the published method alone.}
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}

unit_tests:
  - name: each_admission_is_shared_changed_gained_lost_or_none_of_these
    model: linkage_method_comparison
    given:
      - {input: ref('input_sources'), rows: []}
      - input: ref('admission_links')
        format: csv
        rows: |
          admission_id,admission_year,road_user,outcome,is_linked,confidence_band,collision_index,vehicle_reference,casualty_reference
          shared,2020,car,linked,true,best,A,1,1
          changed,2020,car,linked,true,best,B,1,1
          lost,2020,car,linked,true,best,C,1,1
          gained_from_low,2020,car,low_confidence,false,low,D,1,1
          gained,2020,car,no_candidates,false,,,,
          neither,2020,car,no_candidates,false,,,,
          outside,2020,car,outside_police_dates,false,,,,
      - input: ref('learned_links')
        format: csv
        rows: |
          admission_id,collision_index,vehicle_reference,casualty_reference
          shared,A,1,1
          changed,B,1,2
          gained_from_low,D,1,1
          gained,E,1,1
    expect:
      format: csv
      rows: |
        dimension,category,admissions,published_links,learned_links,links_shared,links_changed,links_gained,links_lost
        all,all,6,3,4,1,1,2,1
        year,2020,6,3,4,1,1,2,1
        road_user,car,6,3,4,1,1,2,1
        confidence_band,best,3,3,2,1,1,0,1
        confidence_band,low,1,0,1,0,0,1,0
        confidence_band,none,2,0,1,0,0,1,0
