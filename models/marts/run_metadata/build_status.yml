sources:
  - name: build
    description: Written by the hooks that start and end each build.
    schema: main
    tables:
      - name: build_status
        description: >
          One row, which says whether the tables in this file are complete and tested. Check it
          before you publish anything.
        columns:
          - name: status
            data_type: varchar
            description: >
              `passed`: every seed, model and data test is current and passed. `failed`: the
              latest build was refused, or a node failed. `incomplete`: some are missing or out of
              date. `running`: a build is under way, or was killed.
          - name: build_number
            data_type: integer
            description: The latest build. `settings.builds` gives each one's time and input directory.
          - name: tables_from_builds
            data_type: integer[]
            description: The builds that the tables in `main` come from.
          - name: failed_method
            data_type: varchar
            description: >
              `linkage` if only the linkage or its inputs failed, so that driving for work is
              current and can be exported. Otherwise null.
