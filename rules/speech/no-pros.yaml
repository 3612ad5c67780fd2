description: Removes the marks of pauses, intonation and noises, which have the label punct (Dobrovoljc and Martinc, row 9).
rules:
  - name: no-pros
    type: remove
    match: {deprel: punct}
    blind: {form: {regex: '\[.+\]|[….,?!]+'}}
    restore: {attach: clause, deprel: punct}
    examples:
      - input: go/0:root …/1:punct [laughter]/1:punct
        output: go/0:root
      - input: go … [laughter]
        output: go
