models:
  - name: publication_linkage_scores
    description: >
      One row per range of a traffic admission's best score, with disclosure control.
      Empty under the learned method, and withheld if any confidence band is suppressed.
    constraints: [{type: unique, columns: [score_up_to]}]
    columns:
      - {name: score_above, data_type: double, description: "The lower edge, which is outside the range. Null on a row that stands for withheld ranges."}
      - {name: score_up_to, data_type: double, description: "The upper edge, which is inside it."}
      - {name: admissions, data_type: bigint, description: "{{ doc('publication_admissions') }}"}
      - {name: is_suppressed, data_type: boolean, description: "{{ doc('publication_is_suppressed') }}"}
      - {name: is_simulated, data_type: boolean, description: "{{ doc('is_simulated') }}"}
