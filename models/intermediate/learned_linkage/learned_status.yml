models:
  - name: learned_status
    description: >
      One row, with a status code for the learned method and its message. The codes are `fitted`,
      `loaded` and `no_admissions`, or, with `has_failed` set, `too_few_records`, `too_few_links`,
      `negative_control_failed` and `weights_miscalibrated`.
