description: Makes each auxiliary the head of the next, down to the main verb, and the first the head of the subject.
retrain: true
rules:
  - name: chains
    type: rewrite
    repeat: true
    match: {child: {name: aux, deprel: [aux, "aux:pass"]}}
    do:
      - {attach: aux, instead_of: word}
      - {attach: word, to: aux, deprel: {from: aux.deprel, map: {aux: "xcomp:aux", "aux:pass": "xcomp:pass"}}}
    inverse:
      - type: rewrite
        repeat: true
        match:
          deprel: ["xcomp:aux", "xcomp:pass"]
          not: {child: {deprel: ["xcomp:aux", "xcomp:pass"]}}
          parent: {name: aux}
        do:
          - {attach: word, instead_of: aux}
          - {attach: aux, to: word, deprel: {from: word.deprel, map: {"xcomp:aux": aux, "xcomp:pass": "aux:pass"}}}
    examples:
      - input: has/3:aux been/3:aux:pass seen/0:root
        output: has/0:root been/1:xcomp:aux seen/2:xcomp:pass
        restored: has/3:aux been/3:aux:pass seen/0:root

  - name: subjects
    type: rewrite
    repeat: true
    match: {udeprel: [nsubj, csubj, expl], parent: {deprel: ["xcomp:aux", "xcomp:pass"]}}
    do:
      - {attach: word, to: grandparent}
    inverse:
      - type: rewrite
        repeat: true
        match: {udeprel: [nsubj, csubj, expl], sibling: {name: verb, deprel: ["xcomp:aux", "xcomp:pass"]}}
        do:
          - {attach: word, to: verb}
    examples:
      - input: it/3:nsubj has/0:root gone/2:xcomp:aux
        output: it/2:nsubj has/0:root gone/2:xcomp:aux
        restored: it/3:nsubj has/0:root gone/2:xcomp:aux
