description: A view for a vote. ud/simplify with the inflection of each content word in place of its form.
include: ud/simplify
override:
  lemma-for-form: skip
  features: skip
rules:
  - name: function-words
    type: substitute
    if_absent: skip
    set: {form: {from: lemma}}
    examples:
      - input: was/lemma=be
        output: be

  - name: inflection-for-form
    type: substitute
    if_absent: skip
    match: {upos: [NOUN, PROPN, ADJ, VERB, NUM, DET]}
    set: {form: {template: "{upos}{feats.Case}{feats.VerbForm}{feats.Number}"}}
    examples:
      - input: domum/NOUN/Case=Acc/Number=Sing
        output: NOUNAccSing

  - name: only-roles
    type: substitute
    keep_feats: [Role]
    examples:
      - input: domum/Case=Acc/Role=ObjL
        output: domum/feats=Role=ObjL
