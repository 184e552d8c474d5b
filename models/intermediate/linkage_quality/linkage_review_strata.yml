models:
  - name: linkage_review_strata
    description: >
      One row per review stratum, with its size and the share that reviewers judged to match, with
      Wilson's 95% margins. A null stratum holds labels that fit none. Empty with no labels.

unit_tests:
  - name: a_label_counts_in_its_pairs_stratum_unless_it_was_drawn_as_a_link_now_rejected
    model: linkage_review_strata
    given:
      - input: ref('linkage_bands')
      - input: ref('linkage_casualties')
        rows: [{casualty_row: 1, collision_index: a, vehicle_reference: 1, casualty_reference: 1}]
      - input: ref('linkage_admissions')
        format: sql
        rows: select range as admission_row, range::varchar as admission_id from range(9)
      - input: ref('linkage_review_candidates')
        format: sql
        rows: |
          select range as admission_row, 1 as casualty_row, range < 3 as is_accepted,
            is_accepted as is_linked, if(is_accepted, 'best', 'rejected_other') as stratum
          from range(9)
      - input: ref('stg_reference_links')
        format: csv
        rows: |
          admission_id,collision_index,vehicle_reference,casualty_reference,is_review,is_match,review_band
          0,a,1,1,true,true,best
          3,a,1,1,true,true,
          4,a,1,1,true,false,
          5,a,1,1,true,true,best
          6,a,1,1,true,,
    expect:
      rows:
        - {stratum: best, pairs: 3, reviewed_pairs: 1, match_share: 1}
        - {stratum: rejected_other, pairs: 6, reviewed_pairs: 2, match_share: 0.5}
        - {stratum: null, pairs: null, reviewed_pairs: 1, match_share: 1}
