seeds:
  - name: local_authority_spellings
    description: >
      One row per label in DfT's data guide that differs from the name in `local_authorities`, for
      reading files that hold labels in place of codes.
    config:
      column_types: {spelling: varchar, local_authority_code: varchar}
