description: >-
  Takes pause marks, fillers, fragments and repetitions out of speech in any language, around an unchanged parser.
  After fit, detectors also find discourse words, repairs and clause boundaries.
# Fitting turns `asides` and `clauses` into detectors, which replace the rules marked `fit: drop`.
# With `train_on: blind`, a treebank is transformed just as new text will be.
rules:
  - name: fragments
    description: A word that breaks off, marked by a hyphen, or left unknown before a mark such as [gap].
    type: remove
    stand_down: true
    fit: drop
    train_on: blind
    blind:
      any:
        - {form: {regex: '[^\W\d]\w*[-~]'}, next: {}}
        - form: {regex: '\w{1,4}'}
          next: {form: {regex: '\[.+\]'}, next: {lower: {starts_with: word}}}
    restore: {attach: next, deprel: reparandum}
    examples:
      - input: we wa- wanted the fl [gap] flight
        output: we wanted the [gap] flight

  - name: asides
    description: Unfitted, the marks of pauses and noises. Fitted, all that stands outside the clauses.
    type: remove
    stand_down: true
    train_on: blind
    match:
      any: [{udeprel: [discourse, reparandum, punct]}, {deprel: "parataxis:discourse"}]
    blind:
      form: {regex: '\[[^\[\]]+\]|\(\([^()]+\)\)|\([.\d]+\)|…+|\.{2,}|-{2,}|[–—]'}
    fit: detector
    threshold: 0.45
    restore: {attach: root, deprel: punct}
    examples:
      - input: we … left [laughter]
        output: we left

  - name: fillers
    description: Taggers of written text miss fillers, so these are known by their form.
    type: remove
    stand_down: true
    fit: drop
    train_on: blind
    blind:
      any:
        - lower: {regex: 'u+h+m*|uh-huh|m+-?h+m+|h+m+|e+r+m+|e+h+m+|[äö]+h+m*|euh+|э+м*|([aeoumn])\1{2,}|e{2,}[mn]|a{2,}m|umm+'}
        - {lower: um, next: {form: ","}}  # On its own, "um" is a word of German and Portuguese.
    restore: {attach: clause, deprel: discourse}
    examples:
      - input: uh we eee left
        output: we left

  - name: interjections
    type: remove
    stand_down: true
    fit: drop
    train_on: blind
    if_absent: skip
    blind: {upos: INTJ}
    restore: {attach: clause, deprel: discourse}
    examples:
      - input: oh/INTJ we/PRON left/VERB
        output: we left

  - name: particles
    description: A particle at either end of an utterance is mostly a response or a tag, such as "yes" or "no".
    type: remove
    stand_down: true
    fit: drop
    train_on: blind
    if_absent: skip
    blind:
      upos: PART
      form: {regex: '\w+'}
      any:
        - not: {later: {not: {upos: [PART, PUNCT]}}}
        - not: {any: [{earlier: {not: {upos: PART}}}, {next: {upos: VERB}}]}
    restore: {attach: clause, deprel: discourse}
    examples:
      - input: ja/PART to/DET ne/PART gre/VERB ne/PART
        output: to ne gre

  - name: repetitions
    type: remove
    stand_down: true
    fit: drop
    train_on: blind
    blind: {repeated: 3, form: {regex: '[^\W\d].*'}}
    restore: {attach: next, deprel: reparandum}
    examples:
      - input: I I went to the to the shop
        output: I went to the shop

  - name: clauses
    description: Once fitted, it gives a parser of written text the commas and the full stop that it expects.
    type: punctuate
    train_on: blind
    stand_down: true
    match:
      any:
        - udeprel: [parataxis, advcl, ccomp, csubj, acl]
        - {udeprel: conj, any: [{upos: VERB}, {child: {udeprel: cop}}]}
    threshold: 0.3
    examples:
      - input: we left it rained
        output: we left it rained
