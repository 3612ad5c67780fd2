description: For every verb of every sentence, adds the k likeliest new orders of its k units (Bhat, Bhat and Sharma, 2017).
rules:
  - name: arguments
    type: scramble
    match: {any: [{upos: VERB}, {child: {udeprel: cop}}]}
    arguments:
      udeprel: [nsubj, csubj, obj, iobj, obl, advmod]
      not: &negation
        any: [{feats.Polarity: Neg}, {feats.PronType: Neg}, {deprel: "advmod:neg"}, {upos: PART}]
    with_verb:
      any:
        - udeprel: [aux, cop, compound, fixed, flat, case, expl, det, amod, nummod, nmod]
        - {udeprel: advmod, all: [*negation]}
    examples:
      - input: Dogs/NOUN/2:nsubj/lemma=dog bark/VERB/0:root ./PUNCT/2:punct
        output: Dogs bark . | Bark/0:root dogs/1:nsubj ./1:punct
