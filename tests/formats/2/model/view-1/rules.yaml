format: 1
description: Takes pause marks, fillers, fragments and restarts out of speech in any language, around an unchanged
  parser. After fit, detectors also find discourse words, repairs and clause boundaries.
needs: [upos]
expose: {}
keep_whole: ['\[[^\[\]]+\]', '\(\([^()]+\)\)', '\(\d?\.+\d{0,2}\)', '(?<![\w''’-])[^\W\d]\w*[-~](?![^\s,])']
rules:
- name: asides
  type: remove
  restore:
    attach: root
    deprel: punct
    head_model: {file: 01-asides.head_model.tsv}
    label_model: {file: 01-asides.label_model.tsv}
  fit: detector
  detector: {file: 01-asides.detector.tsv}
  held_out: {file: 01-asides.held_out.tsv}
  threshold: 0.45
  train_on: blind
  stand_down: true
  set_off_by: [',']
  description: Unfitted, the marks of pauses and noises. Fitted, all that stands outside the clauses.
  match:
    any:
    - udeprel: [discourse, reparandum, punct]
    - {deprel: 'parataxis:discourse'}
  blind:
    any:
    - form: {regex: '\[[^\[\]]+\]|\(\([^()]+\)\)|\([.\d]+\)|…+|\.{2,}|-{2,}|[–—]'}
      not:
        lower: {regex: '\[?(name|person|place|address|number|redacted|anon).*'}
    - sequence:
      - '['
      - form: {regex: '[^\W\d][\w-]*'}
        not:
          lower: {regex: '\[?(name|person|place|address|number|redacted|anon).*'}
      - ']'
    - sequence:
      - '['
      - form: {regex: '[^\W\d][\w-]*'}
        not:
          lower: {regex: '\[?(name|person|place|address|number|redacted|anon).*'}
      - form: {regex: '[^\W\d][\w-]*'}
        not:
          lower: {regex: '\[?(name|person|place|address|number|redacted|anon).*'}
      - ']'
    - sequence:
      - ((
      - form: {regex: '[^\W\d][\w-]*'}
        not:
          lower: {regex: '\[?(name|person|place|address|number|redacted|anon).*'}
      - ))
    - sequence:
      - (
      - (
      - form: {regex: '[^\W\d][\w-]*'}
        not:
          lower: {regex: '\[?(name|person|place|address|number|redacted|anon).*'}
      - )
      - )
    - sequence:
      - (
      - form: {regex: '\d?\.+\d{0,2}'}
      - )
- name: clauses
  type: punctuate
  detector: {file: 02-clauses.detector.tsv}
  held_out: {file: 02-clauses.held_out.tsv}
  threshold: 0.3
  train_on: blind
  stand_down: true
  description: Once fitted, it gives a parser of written text the commas and the full stop that it expects.
  match:
    any:
    - udeprel: [parataxis, advcl, ccomp, csubj, acl]
    - udeprel: conj
      any:
      - {upos: VERB}
      - child: {udeprel: cop}
- name: repairs
  type: remove
  restore: {attach: twin, deprel: reparandum}
  fit: false
  set_off_by: [',']
  match: {deprel: reparandum}
  blind: {repeated: '2'}
- name: clauses at semicolons
  type: split
  fit: false
  match: {udeprel: parataxis}
  blind: {lower: can}
- name: expressions
  type: collapse
  expressions: [because of]
- name: tickets
  type: rewrite
  do:
  - {cut: word, regex: (.+)(s)}
  - {comment: topic, value: travel}
  match: {lower: tickets}
- name: untoken
  type: rewrite
  do:
  - {untoken: word}
  match: {lower: did}
- name: token
  type: rewrite
  do:
  - token: [word, place]
    form: toLima
  match:
    lower: to
    next: {name: place}
- name: move
  type: rewrite
  do:
  - {move: word, after: noun}
  match:
    lower: six
    next: {name: noun}
- name: subtypes
  type: relabel
  inverse:
  - type: relabel
    table: {file: 10-subtypes.inverse-1.table.tsv}
  strip_subtypes: true
