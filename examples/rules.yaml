description: One rule of each central type, for the example treebank.
retrain: true
rules:
  - name: disfluencies
    type: remove
    match: {deprel: [discourse, "discourse:filler"]}
    blind: {upos: INTJ}
    restore: {attach: clause, deprel: discourse}
    fit: false  # Three dozen sentences are too few to learn a detector from.
    examples:
      - input: uh/INTJ Mira/PROPN left/VERB
        output: Mira left

  - name: repetitions
    type: remove
    match: {deprel: reparandum}
    blind: {repeated: 2}
    restore: {attach: next, deprel: reparandum}
    fit: false

  - name: clauses
    type: split
    match: {udeprel: parataxis}
    blind:
      any:
        - form: ";"
        - {starts: [{upos: AUX}, {upos: PRON}], earlier: {upos: VERB}}
    restore: {deprel: parataxis}
    fit: false

  - name: expressions
    type: collapse
    expressions: [because of, of course]

  - name: names
    type: substitute
    match: {upos: PROPN}
    set: {form: Mira, lemma: Mira}

  - name: subtypes
    type: relabel
    strip_subtypes: true

  - name: word-order
    description: Adds a few copies with a phrase moved. With no `lm`, the treebank makes its own language model.
    type: scramble
    match: {upos: VERB, child: {udeprel: obl}}
    arguments: {udeprel: obl}
    with_verb: {udeprel: [nsubj, aux, obj]}
    sample: 0.5
