description: Attaches prosodic marks to the preceding word (Dobrovoljc and Martinc, row 12).
retrain: true
rules:
  - name: attach-punct
    type: reattach
    match: {deprel: punct}
    to: prev
    inverse:
      - type: reattach
        match: {deprel: punct, ancestor: {name: clause, deprel: [root, parataxis, "parataxis:restart"]}}
        to: clause
    examples:
      - input: go/0:root home/1:advmod …/1:punct
        output: go/0:root home/1:advmod …/2:punct
        restored: go/0:root home/1:advmod …/1:punct
