description: Replaces Czech names, places, numerals, dates, nationalities and some verbs by an inflected stand-in.
rules:
  - name: given-names
    description: Some releases tag every personal name Giv, so a name on its own counts as given only if it is listed.
    type: substitute
    match:
      upos: PROPN
      feats.NameType: [Giv, Prs]
      not: {feats.Gender: Fem}
      any: [{next: {upos: PROPN}}, {lemma: {file: given-names.txt}}]
    set: {lemma: Jan}
    paradigms: {file: paradigms.tsv}
    examples:
      - input: Václavem/PROPN/lemma=Václav/Case=Ins/NameType=Giv Havlem/PROPN/NameType=Sur
        output: Janem/lemma=Jan Havlem

  - name: women
    type: substitute
    match: {upos: PROPN, feats.NameType: [Giv, Prs], feats.Gender: Fem, not: {lemma: {regex: ".+á"}}}
    set: {lemma: Jana}
    paradigms: {file: paradigms.tsv}
    examples:
      - input: Evě/PROPN/lemma=Eva/Case=Dat/Gender=Fem/NameType=Giv
        output: Janě

  - name: surnames
    type: substitute
    match: {upos: PROPN, feats.NameType: [Sur, Giv, Prs], not: {any: [{feats.Gender: Fem}, {lemma: Jan}]}}
    set: {lemma: Novák}
    paradigms: {file: paradigms.tsv}
    examples:
      - input: Walesou/PROPN/lemma=Walesa/Case=Ins/Gender=Masc/NameType=Sur | Walesou/PROPN/lemma=Walesa/NameType=Sur
        output: Novákem | Novák

  - name: surnames-of-women
    type: substitute
    match: {upos: PROPN, feats.NameType: [Sur, Giv, Prs], feats.Gender: Fem, not: {lemma: Jana}}
    set: {lemma: Nováková}
    paradigms: {file: paradigms.tsv}
    examples:
      - input: Havlovou/PROPN/lemma=Havlová/Case=Acc/Gender=Fem/NameType=Sur
        output: Novákovou

  - name: places
    type: substitute
    match: {upos: PROPN, feats.NameType: Geo, not: {any: [{feats.Gender: [Masc, Neut]}, {feats.Number: Plur}]}}
    set: {lemma: Praha}
    paradigms: {file: paradigms.tsv}
    examples:
      - input: Varšavy/PROPN/Case=Gen/Gender=Fem/NameType=Geo
        output: Prahy

  - name: masculine-places
    type: substitute
    match: {upos: PROPN, feats.NameType: Geo, feats.Gender: Masc, not: {any: [{feats.Number: Plur}, {feats.Animacy: Anim}]}}
    set: {lemma: Tábor}
    paradigms: {file: paradigms.tsv}
    examples:
      - input: Londýně/PROPN/Case=Loc/Gender=Masc/NameType=Geo
        output: Táboře

  - name: neuter-places
    type: substitute
    match: {upos: PROPN, feats.NameType: Geo, feats.Gender: Neut, not: {feats.Number: Plur}}
    set: {lemma: Brno}
    paradigms: {file: paradigms.tsv}
    examples:
      - input: Polsku/PROPN/Case=Loc/Gender=Neut/NameType=Geo
        output: Brně

  - name: plural-places
    type: substitute
    match: {upos: PROPN, feats.NameType: Geo, feats.Number: Plur}
    set: {lemma: Pardubice}
    paradigms: {file: paradigms.tsv}
    examples:
      - input: Aténách/PROPN/Case=Loc/NameType=Geo/Number=Plur
        output: Pardubicích

  - name: numerals
    description: From five up, numerals govern the genitive; the lower ones agree.
    type: substitute
    match:
      upos: NUM
      lemma: {regex: 'šest|sedm|osm|devět|deset|.+náct|.+cet|.+desát'}
    set: {lemma: pět}
    paradigms: {file: paradigms.tsv}
    examples:
      - input: Sedm/NUM/lemma=sedm/Case=Nom lidí | osmi/NUM/lemma=osm/Case=Dat
        output: Pět lidí | pěti

  - name: small-numerals
    type: substitute
    match: {upos: NUM, lemma: čtyři}
    set: {lemma: tři}
    paradigms: {file: paradigms.tsv}
    examples:
      - input: čtyřmi/NUM/lemma=čtyři/Case=Ins
        output: třemi

  - name: ordinals
    type: substitute
    match: {upos: ADJ, lemma: {regex: "čtvrtý|šestý|sedmý|osmý|devátý|.*desátý|.+náctý|.+cátý"}}
    set: {lemma: pátý}
    paradigms: {file: paradigms.tsv}
    examples:
      - input: osmou/ADJ/lemma=osmý/Case=Acc/Gender=Fem/Number=Sing
        output: pátou

  - name: digits
    type: substitute
    match: {form: {regex: '[0-9][0-9 .,]*'}, not: {form: [1, 2, 3, 4]}}
    set: {form: 5, lemma: 5}
    examples:
      - input: 2 z 1968
        output: 2 z 5

  - name: months
    type: substitute
    match: {lemma: [únor, březen, duben, květen, červen, červenec, srpen, říjen, listopad, prosinec]}
    set: {lemma: leden}
    paradigms: {file: paradigms.tsv}
    examples:
      - input: srpnu/lemma=srpen/Case=Loc
        output: lednu

  - name: masculine-weekdays
    type: substitute
    match: {lemma: čtvrtek}
    set: {lemma: pátek}
    paradigms: {file: paradigms.tsv}
    examples:
      - input: čtvrtka/lemma=čtvrtek/Case=Gen
        output: pátku

  - name: feminine-weekdays
    type: substitute
    match: {lemma: [sobota, neděle]}
    set: {lemma: středa}
    paradigms: {file: paradigms.tsv}
    examples:
      - input: neděli/lemma=neděle/Case=Acc
        output: středu

  - name: neuter-weekdays
    type: substitute
    match: {lemma: úterý}
    set: {lemma: pondělí}
    paradigms: {file: paradigms.tsv}
    examples:
      - input: úterým/lemma=úterý/Case=Ins
        output: pondělím

  - name: nationalities
    type: substitute
    match: {upos: ADJ, lemma: {file: nationalities.txt}}
    set: {lemma: český}
    paradigms: {file: paradigms.tsv}
    examples:
      - input: němečtí/ADJ/lemma=německý/Animacy=Anim/Case=Nom/Gender=Masc/Number=Plur
        output: čeští

  - name: verbs
    description: Verbs with one valency frame. Another list, in the same three columns, can take this one's place.
    type: substitute
    match: {upos: VERB, not: {any: [{feats.Voice: Pass}, {feats.VerbForm: Conv}]}}
    classes: {file: verbs.tsv}
    paradigms: {file: paradigms.tsv}
    examples:
      - input: neopravila/VERB/lemma=opravit/Gender=Fem/Number=Sing/Polarity=Neg/VerbForm=Part
        output: nekoupila/lemma=koupit
