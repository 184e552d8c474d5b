models:
  - name: work_casualty_severities
    description: One row per casualty and severity under which they count, with a weight.
