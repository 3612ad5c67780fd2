description: Lower-cases forms, to make written text look like a transcript (Dobrovoljc and Martinc, row 5).
rules:
  - name: lower-case
    type: substitute
    set: {form: {case: lower}}
    examples:
      - input: We left Ljubljana
        output: we left ljubljana
