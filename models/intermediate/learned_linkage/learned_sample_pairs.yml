models:
  - name: learned_sample_pairs
    description: >
      One row per candidate pair of the sampled admissions, on their real dates and again on shifted
      dates. No shifted pair is a match, so those give the u probabilities.
