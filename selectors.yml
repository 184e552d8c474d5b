selectors:
  - name: everything
    description: Every seed, model and data test. Unit tests run in `make test`.
    default: true
    definition:
      union:
        - "fqn:*"
        - &no_unit_tests
          exclude: ["test_type:unit"]

  - name: records
    description: From the files to both published methods' record-level results, and no further.
    definition:
      union:
        - +work_casualties
        - +admission_links
        - *no_unit_tests

  - name: linkage
    description: Everything that depends on a linkage setting or seed, without reading the files.
    definition:
      union:
        - &linkage
          union:
            - linkage_settings+
            - linkage_weights+
            - linkage_bands+
            - learned_levels+
            - icd10_transport_codes+
            - icd10_injury_severities+
            - stats19_road_users+
        - *no_unit_tests

  - name: links
    description: The part of `linkage` that ends at the published method's links.
    definition:
      union:
        - intersection:
            - *linkage
            - &to_links
              union: [+admission_links, +casualty_links]
        - *no_unit_tests

  - name: weights
    description: The part of `links` that an edit to the weights or bands outdates.
    definition:
      union:
        - intersection:
            - union: [linkage_weights+, linkage_bands+]
            - *to_links
        - *no_unit_tests

  - name: work
    description: Everything that depends on a driving-for-work setting or seed.
    definition:
      union:
        - &work
          union:
            - work_settings+
            - work_journey_purposes+
            - work_vehicle_types+
            - work_age_bands+
            - work_severities+
            - dft_work_adjustment_factors+
            - dft_prevention_values+
            - union:
                - path:seeds/national+
                - current_authorities+
                - local_authorities+
                - local_authority_spellings+
                - lsoa_authorities+
                - exclude: [linkage_admissions+]
        - *no_unit_tests

  - name: work_records
    description: The part of `work` that ends at each vehicle's, collision's and casualty's probability.
    definition:
      union:
        - intersection:
            - *work
            - +work_casualties
        - *no_unit_tests

  - name: publication
    description: The tables for export, after a change to a disclosure or report setting.
    definition:
      union:
        - disclosure_settings+
        - report_settings+
        - *no_unit_tests
