format: 1
description: Simplifies any UD treebank for training a parser. All its lists come from fit.
retrain: true
needs: [upos]
expose: {}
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
  description: Unfitted, the marks of pauses and noises. Fitted, all that stands outside the clauses.
  match:
    any:
    - udeprel: [discourse, reparandum, punct]
    - {deprel: 'parataxis:discourse'}
  blind:
    form: {regex: '\[[^\[\]]+\]|\(\([^()]+\)\)|\([.\d]+\)|…+|\.{2,}|-{2,}|[–—]'}
- name: clauses
  type: split
  restore:
    deprel: parataxis
    head_model: {file: 02-clauses.head_model.tsv}
    label_model: {file: 02-clauses.label_model.tsv}
  detector: {file: 02-clauses.detector.tsv}
  held_out: {file: 02-clauses.held_out.tsv}
  threshold: 0.3
  train_on: blind
  description: Unfitted, it cuts only after a question or exclamation mark. Fitted, before any clause.
  match:
    any:
    - udeprel: [parataxis, advcl, ccomp, csubj, acl]
    - udeprel: conj
      any:
      - {upos: VERB}
      - child: {udeprel: cop}
  blind:
    prev:
      form: ['?', '!']
    form: {regex: \w.*}
- name: disfluencies
  type: remove
  restore: {attach: clause, deprel: discourse}
  fit: false
  match:
    deprel: [discourse, 'discourse:filler']
  blind: {upos: INTJ}
- name: repetitions (2)
  type: remove
  restore: {attach: next, deprel: reparandum}
  fit: false
  match: {deprel: reparandum}
  blind: {repeated: '2'}
- name: clauses (2)
  type: split
  restore: {deprel: parataxis}
  fit: false
  match: {udeprel: parataxis}
  blind:
    any:
    - {form: ;}
    - starts:
      - {upos: AUX}
      - {upos: PRON}
      earlier: {upos: VERB}
- name: expressions
  type: collapse
  expressions: [because of, of course]
- name: names
  type: substitute
  set: {form: Mira, lemma: Mira}
  match: {upos: PROPN}
- name: subtypes
  type: relabel
  inverse:
  - type: relabel
    table: {file: 08-subtypes.inverse-1.table.tsv}
  strip_subtypes: true
- name: word-order
  type: scramble
  arguments: {udeprel: obl}
  with_verb:
    udeprel: [nsubj, aux, obj]
  subject:
    udeprel: [nsubj]
  object:
    udeprel: [obj]
  arpa: {file: 09-word-order.arpa}
  sample: 0.5
  description: Adds a few copies with a phrase moved. With no `lm`, the treebank makes its own language model.
  match:
    upos: VERB
    child: {udeprel: obl}
- name: roles
  type: supertag
  model: {file: 10-roles.model.tsv}
  held_out: {file: 10-roles.held_out.tsv}
- name: expressions (2)
  type: collapse
  expressions: []
- name: classes
  type: substitute
  classes: {file: 12-classes.classes.tsv}
  paradigms: {file: 12-classes.paradigms.tsv}
- name: lemma-for-form
  type: substitute
  set:
    form: {from: lemma}
- name: features
  type: substitute
  keep_feats: [Role]
  description: A parser that reads FEATS as one symbol learns more from a few dozen symbols than from hundreds.
    The guessed role sums up what the other features said.
- {name: universal-labels, type: relabel, strip_subtypes: true}
- {name: crossing-arcs, type: projectivize}
