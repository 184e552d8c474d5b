models:
  - name: publication_linkage_sensitivity
    description: >
      One row per result and threshold: the main results at one stricter and one looser confidence
      band, with disclosure control.
    constraints: [{type: unique, columns: [measure, threshold]}]
    columns:
      - {name: measure, data_type: varchar, description: "`linked`, or links that are `slight` to the police or have `mais3_plus`."}
      - {name: threshold, data_type: varchar, description: "`stricter`, `main` or `looser`."}
      - {name: lowest_band, data_type: varchar, description: "The lowest band counted as linked."}
      - {name: denominator, data_type: bigint, description: "Traffic admissions for `linked`, and otherwise links, rounded."}
      - {name: admissions, data_type: bigint, description: "The measure's count, rounded. Null if suppressed."}
      - {name: share, data_type: double, description: "Rounded admissions over the rounded denominator."}
      - {name: is_suppressed, data_type: boolean, description: "{{ doc('publication_is_suppressed') }}"}
      - {name: is_simulated, data_type: boolean, description: "{{ doc('is_simulated') }}"}
