description: Makes clausal discourse markers, such as "you know", fixed expressions with the label discourse (Dobrovoljc and Martinc, row 17).
retrain: true
rules:
  - name: marker-words
    type: reattach
    match: {ancestor: {name: marker, deprel: "parataxis:discourse"}, not: {udeprel: [punct, discourse, reparandum]}}
    to: marker
    deprel: fixed
    examples:
      - input: go/0:root you/3:nsubj know/1:parataxis:discourse
        output: go/0:root you/3:fixed know/1:parataxis:discourse

  - name: first-word-heads
    type: reattach
    match: {deprel: fixed, parent: {deprel: "parataxis:discourse", after: word}}
    swap: true
    carry: {}
    examples:
      - input: go/0:root you/3:fixed know/1:parataxis:discourse
        output: go/0:root you/1:parataxis:discourse know/2:fixed

  - name: clausal-markers
    type: relabel
    map: {"parataxis:discourse": discourse}
    inverse:
      - {type: reattach, match: {deprel: fixed, upos: VERB, parent: {deprel: discourse}}, swap: true, deprel: advmod, carry: {}}
      - {type: relabel, match: {deprel: discourse, upos: VERB}, to: "parataxis:discourse"}
    examples:
      - input: go/VERB/0:root look/VERB/1:parataxis:discourse
        output: go/0:root look/1:discourse
        restored: go/0:root look/1:parataxis:discourse
