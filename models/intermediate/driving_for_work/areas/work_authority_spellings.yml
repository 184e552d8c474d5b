models:
  - name: work_authority_spellings
    description: >
      One row per code or name of an authority, past or present, with the current authorities that
      contain it.
