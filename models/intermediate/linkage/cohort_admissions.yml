models:
  - name: cohort_admissions
    description: >
      One row per admission of the cohort. This is the source-neutral boundary: nothing after it
      reads a HES field.
    columns:
      - name: admission_id
        description: >
          A unique key, as text.
      - name: admission_date
        description: >
          The date of admission. Never null.
      - name: age
        description: >
          Age in whole years.
      - name: sex
        description: >
          1 for male, 2 for female.
      - name: postcode
        description: >
          The home postcode, in upper case without spaces.
      - name: has_postcode_column
        description: >
          Whether the record's file holds postcodes at all.
      - name: lsoa
        description: >
          The home LSOA, as a 2011 or 2021 code.
      - name: road_user
        description: >
          {{ doc("road_user") }}
      - name: casualty_class
        description: >
          `driver`, `passenger` or `pedestrian`.
      - name: counterpart
        description: >
          What the casualty collided with, as in `admission_links`.
      - name: has_other_vehicle
        description: >
          Whether the counterpart was a vehicle.
      - name: traffic_status
        description: >
          `traffic`, `non_traffic`, `boarding` or `unspecified`.
      - name: length_of_stay_days
        description: >
          Nights in hospital; null if unknown.
      - name: has_died
        description: >
          Whether the patient died in hospital; null if unknown.
      - name: injury_codes
        description: >
          The spell's distinct diagnoses in S00 to T14, in order; null if it has no diagnosis at all.
      - name: injury_count
        description: >
          The number of `injury_codes`.
      - name: imd_decile
        description: >
          The home's deprivation decile as the record gives it. 1 is the most deprived.
      - name: provider_code
        description: >
          The admitting trust, where the source names it.
      - name: is_health_record
        description: >
          Whether the admission is from `health_records/`, and not HES.
      - name: extra_columns
        description: >
          A map from each name in `admission_extra_columns`, in lower case, to its value on the
          first episode; null if the setting is empty.
