models:
  - name: linkage_local_clustering
    description: >
      One row per level of home agreement, with the number of non-matches per match that arise
      because unlinked patients live near a collision of the same day. It is the excess of such
      pairs, with ages too far apart to match, on the real date over the adjacent weeks.
