models:
  - name: linkage_status
    description: >
      One row, with a status code for the published method (`run`, `partly_run`, `no_admissions`,
      `no_shared_dates` or `no_postcode_column`) and its message, which holds no count.

unit_tests:
  - name: an_extract_with_no_postcode_column_is_not_linked_by_the_published_method
    model: linkage_status
    given:
      - input: ref('linkage_admissions')
        rows:
          - {is_in_police_dates: true, has_postcode_column: false}
          - {is_in_police_dates: false, has_postcode_column: true}
    expect:
      rows: [{status: no_postcode_column}]
