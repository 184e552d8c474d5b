models:
  - name: linkage_admission_cells
    description: >
      One row per group of traffic admissions, split by clinical severity and by whether the patient
      lives in the police area, with their counts and the terms of their expected matches.
