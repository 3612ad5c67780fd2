description: >-
  For speech in any language, around an unchanged parser. Takes out pause marks, fillers, fragments and
  repetitions by their form and tags. After fit, it also finds discourse words, repairs and clause boundaries.
rules:
  - name: pause-marks
    type: remove
    match:
      any:
        - form: {regex: '\[[^\[\]]+\]|<[^<>]+>|\(\(?[^()]+\)?\)|\{[^{}]+\}|…+|\.{2,}|-{2,}|/+'}
    subtree: false
    restore: {attach: clause, deprel: punct}
    examples:
      - input: we … left [laughter]
        output: we left

  - name: fillers
    description: Taggers of written text miss fillers, so they are known by their form too.
    type: remove
    match: {udeprel: [discourse, reparandum]}
    blind:
      any:
        - upos: INTJ
        - lower: {regex: 'u+h+m*|uh-huh|m+h+m*|h+m+|e+r+m+|e+h+m*|[äö]+h+m*|euh+|э+м*|([aeoumn])\1{2,}|[aeu]{2,}m+|umm+'}
    restore: {attach: clause, deprel: discourse}
    examples:
      - input: uh we eee left
        output: we left

  - name: clauses
    type: split
    match: {udeprel: parataxis}
    blind: {prev: {form: [";", "?", "!"]}, not: {upos: PUNCT}}
    restore: {deprel: parataxis}
