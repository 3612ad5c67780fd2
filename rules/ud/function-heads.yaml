description: Makes adpositions, subordinators and copulas the heads of their phrases, and turns them back afterwards.
retrain: true
rules:
  - name: copulas
    type: reattach
    match: {deprel: cop}
    swap: true
    deprel: cop:complement
    carry: {udeprel: [nsubj, csubj, expl, aux, mark, cc, punct, advcl, discourse, vocative, parataxis]}
    inverse:
      - {type: reattach, match: {deprel: "cop:complement"}, swap: true, deprel: cop, carry: {not: {udeprel: [fixed, goeswith]}}}
      - {type: relabel, map: {"cop:complement": xcomp}}
    examples:
      - input: it/3:nsubj is/3:cop late/0:root
        output: it/2:nsubj is/0:root late/2:cop:complement
        restored: it/3:nsubj is/3:cop late/0:root

  - name: adpositions
    type: reattach
    match: {deprel: case}
    swap: true
    deprel: case:complement
    inverse:
      - {type: reattach, match: {deprel: "case:complement"}, swap: true, deprel: case, carry: {not: {udeprel: [fixed, goeswith]}}}
      - {type: relabel, map: {"case:complement": nmod}}
    examples:
      - input: go/0:root to/3:case town/1:obl
        output: go/0:root to/1:obl town/2:case:complement
        restored: go/0:root to/3:case town/1:obl

  - name: subordinators
    type: reattach
    match: {deprel: mark}
    swap: true
    deprel: mark:complement
    inverse:
      - {type: reattach, match: {deprel: "mark:complement"}, swap: true, deprel: mark, carry: {not: {udeprel: [fixed, goeswith]}}}
      - {type: relabel, map: {"mark:complement": advcl}}
    examples:
      - input: go/0:root if/3:mark needed/1:advcl
        output: go/0:root if/1:advcl needed/2:mark:complement
        restored: go/0:root if/3:mark needed/1:advcl
