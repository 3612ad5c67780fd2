description: Reverses every sentence, so that a left-to-right parser makes other errors. For one view of a vote.
retrain: true
rules:
  - name: mirror
    type: mirror
    examples:
      - input: we left early
        output: early left we
