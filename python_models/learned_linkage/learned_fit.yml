models:
  - name: learned_fit
    description: >
      One row per weight, learned by expectation-maximisation or read from a saved file, and one
      per note on the fit, such as its status code.
