models:
  - name: learned_days
    description: >
      One row per day that the police files cover, with the volume of records around it and whether
      it is in the training sample. The sample is bounded, and chosen by a hash of the date.
