models:
  - name: linkage_local_false_links
    description: >
      One row per accepted link, with an upper bound on the probability that it is a local non-
      match.
