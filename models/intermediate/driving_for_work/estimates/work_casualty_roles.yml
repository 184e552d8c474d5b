models:
  - name: work_casualty_roles
    description: >
      One row per casualty, severity part and role that they might have, with its probability:
      working driver, passenger of one, pedestrian or other road user.
