description: Simplifies any UD treebank for training a parser. All its lists come from fit.
retrain: true
if_absent: skip
rules:
  - name: roles
    type: supertag
    examples:
      - input: we/PRON/2:nsubj left/VERB/0:root | we/PRON/2:nsubj stayed/VERB/0:root | we/PRON/2:nsubj sang/VERB/0:root
        output: we/Role=NsubjR left/Role=Root | we/Role=NsubjR stayed/Role=Root | we/Role=NsubjR sang/Role=Root

  - name: expressions
    type: collapse
    fit: {at_least: 5, share: 0.9, deprels: [fixed]}
    examples:
      - input: of/0:root course/1:fixed | of/0:root course/1:fixed | of/0:root course/1:fixed |
          of/0:root course/1:fixed | of/0:root course/1:fixed
        output: of_course | of_course | of_course | of_course | of_course

  - name: classes
    type: substitute
    fit: {below: 20, always: [PROPN, NUM]}
    examples:
      - input: Rome/PROPN/0:root/lemma=Rome | Rome/PROPN/0:root/lemma=Rome | Oslo/PROPN/0:root/lemma=Oslo
        output: Rome | Rome | Rome

  - name: lemma-for-form
    type: substitute
    set: {form: {from: lemma}}
    examples:
      - input: went/lemma=go
        output: go

  - name: features
    description: A parser that reads FEATS as one symbol learns more from a few dozen symbols than from hundreds.
      The guessed role sums up what the other features said.
    type: substitute
    keep_feats: [Role]
    examples:
      - input: domum/NOUN/Case=Acc/Number=Sing/Role=ObjL
        output: domum/feats=Role=ObjL

  - name: universal-labels
    type: relabel
    strip_subtypes: true
    examples:
      - input: my/2:nmod:poss flight/0:root
        output: my/2:nmod flight/0:root

  - name: crossing-arcs
    type: projectivize
    examples:
      - input: magnam/3:amod habet/0:root domum/2:obj
        output: magnam/2:amod:xupobj habet/0:root domum/2:obj
