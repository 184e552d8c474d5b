models:
  - name: work_dft_comparison
    description: >
      One row per figure that DfT published, beside ours where the input covers the same population.
    data_tests:
      - unique_key:
          arguments:
            columns: [source, figure, collision_year]
            nullable: [collision_year]
    columns:
      - name: source
        data_type: varchar
        description: "The table of DfT's note, or `Release` for a figure that we know second-hand."
      - {name: figure, data_type: varchar, description: What is compared.}
      - name: collision_year
        data_type: integer
        description: The figure's year. Null for all of DfT's years together.
      - {name: dft_value, data_type: double, description: DfT's figure.}
      - {name: our_value, data_type: double, description: "Ours, rounded as DfT's is."}
      - {name: difference, data_type: double, description: Ours less DfT's.}
      - name: outcome
        data_type: varchar
        description: "`match` (equal to the last published digit), `miss` or `not_comparable`."
      - {name: reason, data_type: varchar, description: Why the figures cannot be compared.}
      - {name: is_simulated, data_type: boolean, description: '{{ doc("is_simulated") }}'}

unit_tests:
  - name: misses_show_as_well_as_matches
    model: work_dft_comparison
    given:
      - &real {input: ref('stats19_source'), rows: []}
      - &no_factors {input: ref('dft_work_adjustment_factors'), rows: []}
      - &published
        input: ref('dft_work_figures')
        format: csv
        rows: |
          source,figure,collision_year,dft_value,decimal_places
          Table 1,work,2016,100,0
          Table 1,work,2017,200,0
          Table A1,auc,,0.848,3
      - &ours
        input: ref('work_comparable_figures')
        format: sql
        rows: |
          from (values
            ('work', 2016, 100), ('work', 2017, 201), ('auc', null, 0.8484)
          ) as figures (figure, collision_year, our_value)
      - &years
        input: ref('work_years')
        rows: [{collision_year: 2016, months: 12}, {collision_year: 2017, months: 12}]
      - input: ref('work_authority_coverage')
        rows: [{collision_year: 2016, is_covered: true}, {collision_year: 2017, is_covered: true}]
    expect:
      rows:
        - {dft_value: 100, difference: 0, outcome: match}
        - {dft_value: 200, difference: 1, outcome: miss}
        - {dft_value: 0.848, difference: 0, outcome: match}

  - name: only_the_same_population_is_compared
    model: work_dft_comparison
    given:
      - *real
      - *no_factors
      - *published
      - *ours
      - *years
      - input: ref('work_authority_coverage')
        rows:
          - {collision_year: 2016, is_covered: true}
          - {collision_year: 2017, is_covered: true}
          - {collision_year: 2017, is_covered: false}
    expect:
      rows:
        - {dft_value: 100, our_value: 100, outcome: match}
        - {dft_value: 200, our_value: null, outcome: not_comparable}
        - {dft_value: 0.848, our_value: null, outcome: not_comparable}
