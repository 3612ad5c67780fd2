description: Attaches fillers to the preceding word (Dobrovoljc and Martinc, row 13).
retrain: true
rules:
  - name: attach-filler
    type: reattach
    match: {deprel: "discourse:filler"}
    to: prev
    inverse:
      - type: reattach
        match: {deprel: "discourse:filler", next: {parent: {name: above}}}
        to: above
      - type: reattach
        match: {deprel: "discourse:filler", next: {name: verb, any: [{upos: VERB}, {deprel: root}]}}
        to: verb
    examples:
      - input: we/PRON/3:nsubj eee/INTJ/3:discourse:filler left/VERB/0:root
        output: we/3:nsubj eee/1:discourse:filler left/0:root
        restored: we/3:nsubj eee/3:discourse:filler left/0:root
