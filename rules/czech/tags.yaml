description: Cuts Prague positional tags and features down to what a parser can use.
retrain: true
if_absent: skip
rules:
  - name: positional-tags
    description: Part of speech and case; or, with no case, the part of speech and its subtype.
    type: substitute
    set:
      xpos: {regex: '(.)...([1-7X]).{10}|(..).{13}', to: '\1\2\3'}
    examples:
      - input: lidí/xpos=NNMP2-----A---- jelo/xpos=VpNS---XR-AA---
        output: lidí/xpos=N2 jelo/xpos=Vp

  - name: pronouns-as-adjectives
    type: substitute
    match:
      lemma: [ten, tento, tenhle, onen, takový, nějaký, jakýsi, některý, každý, žádný, jaký, můj, tvůj, jeho, náš, váš, svůj, všechen, veškerý]
    set:
      xpos: {regex: 'P(.)', to: 'PA\1'}
    examples:
      - input: nějaký/lemma=nějaký/xpos=P1
        output: nějaký/xpos=PA1

  - name: pronouns-as-nouns
    type: substitute
    set:
      xpos: {regex: 'P([1-7X])', to: 'PN\1'}
    examples:
      - input: někdo/xpos=P1 nějaký/xpos=PA1
        output: někdo/xpos=PN1 nějaký/xpos=PA1

  - name: features
    type: substitute
    keep_feats: [Case, VerbForm, PronType]
    examples:
      - input: lidí/Animacy=Anim/Case=Gen/Number=Plur
        output: lidí/feats=Case=Gen
