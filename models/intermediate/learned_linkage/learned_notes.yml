models:
  - name: learned_notes
    description: >
      One row per fact about the learned linkage's run, as text, such as why it made no links.
