models:
  - name: stg_casualty_homes
    description: >
      One row per casualty whose home comes in a file of its own.
    columns:
      - {name: collision_index, description: "DfT's key for the collision, as text."}
      - {name: vehicle_reference, description: "The vehicle's number within the collision."}
      - {name: casualty_reference, description: "The casualty's number within the collision."}
      - {name: postcode, description: "The home postcode, valid in shape and without spaces."}
      - {name: lsoa_of_casualty, description: "The home LSOA."}

  - name: stg_hes_episodes
    description: >
      One row per episode of `transport_hes_episodes` that has passed the linkage gate.
    columns:
      - {name: episode_id, description: "EPIKEY, as text."}
      - {name: file_id, description: "The first file that holds the episode."}
      - {name: person_id, description: "The pseudonymous person identifier."}
      - {name: admission_date, description: "ADMIDATE."}
      - {name: admission_method, description: "ADMIMETH, a code of the `hes_codes` seed."}
      - {name: episode_order, description: "EPIORDER."}
      - {name: episode_status, description: "EPISTAT."}
      - {name: age, description: "Years: STARTAGE, else ADMIAGE, else STARTAGE_CALC."}
      - {name: sex, description: "1 is male and 2 is female."}
      - {name: postcode, description: "HOMEADD, valid in shape and without spaces."}
      - {name: has_postcode_column, description: "Whether the episode's file has any valid postcode."}
      - {name: lsoa, description: "LSOA11, else LSOA21."}
      - {name: external_cause, description: "The first ICD-10 code in V01 to Y98, without a dot."}
      - {name: injury_codes, description: "The distinct diagnoses in S00 to T14. Null if there is no diagnosis."}
      - {name: discharge_date, description: "DISDATE."}
      - {name: spell_duration, description: "SPELDUR, in days."}
      - {name: discharge_method, description: "DISMETH."}
      - {name: provider_code, description: "PROCODE3."}
      - {name: spell_id, description: "PROVSPNOPS or SUSSPELLID."}
      - {name: imd_decile, description: "IMD04_DECILE: 1 is the most deprived."}
      - {name: extra_columns, description: "The columns of `admission_extra_columns`, by name."}
      - {name: is_health_record, description: "Whether it is from `health_records/`, and not HES."}

  - name: stg_postcodes
    description: >
      One row per postcode, live or terminated.
    columns:
      - {name: postcode, description: "In upper case, without spaces."}
      - {name: latitude, description: "WGS84. Null where ONS gives no position."}
      - {name: longitude, description: "WGS84."}
      - {name: lsoa11, description: "The 2011 LSOA."}
      - {name: lsoa21, description: "The 2021 LSOA."}
      - {name: police_force_area, description: "The force area's ONS code."}
      - {name: imd_decile, description: "The decile of the file's deprivation rank, in England."}
      - {name: is_terminated, description: "Whether it is no longer in use."}
      - {name: local_authority, description: "The district's ONS code."}

  - name: stg_lsoa_centres
    description: >
      One row per 2011 or 2021 LSOA.
    columns:
      - {name: lsoa, description: "The ONS code."}
      - {name: latitude, description: "As supplied, else the mean of its postcodes."}
      - {name: longitude, description: "As supplied, else the mean of its postcodes."}
      - {name: lsoa11, description: "The 2011 LSOA that holds most of it."}

  - name: stg_reference_links
    description: >
      One row per distinct reference link or clerical review label.
    columns:
      - {name: admission_id, description: "The EPIKEY of the admission."}
      - {name: collision_index, description: "DfT's key for the collision, as text."}
      - {name: vehicle_reference, description: "The vehicle's number within the collision."}
      - {name: casualty_reference, description: "The casualty's number within the collision."}
      - {name: is_review, description: "Whether the file is a review sheet."}
      - {name: is_match, description: "The reviewer's label. Null if blank or unsure."}
      - {name: review_band, description: "The stratum of the review sample."}
      - {name: sampling_weight, description: "The inverse of the probability of being sampled."}
