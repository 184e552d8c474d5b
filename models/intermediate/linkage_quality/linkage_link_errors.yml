models:
  - name: linkage_link_errors
    description: >
      One row per accepted link and per shifted link, with what it adds to the estimate of false
      links.
