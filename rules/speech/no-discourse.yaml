description: Removes discourse markers, clausal ones and fillers too (Dobrovoljc and Martinc, row 8).
rules:
  - name: no-discourse
    type: remove
    match: {deprel: [discourse, "discourse:filler", "parataxis:discourse"]}
    blind: {upos: INTJ}
    restore: {attach: clause, deprel: discourse}
    examples:
      - input: well/2:discourse go/0:root you/4:nsubj know/2:parataxis:discourse
        output: go/0:root
      - input: oh/INTJ go/VERB
        output: go
