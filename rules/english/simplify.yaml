description: Replaces English names, places, numerals, dates, nationalities and some verbs by a stand-in, and "an" by "a".
retrain: true
rules:
  - name: months
    type: substitute
    match:
      upos: PROPN
      lemma: [February, March, April, May, June, July, August, September, October, November, December]
    set: {lemma: January}
    paradigms: {file: paradigms.tsv}
    examples:
      - input: in May/PROPN/lemma=May it may/AUX/lemma=may
        output: in January it may

  - name: weekdays
    type: substitute
    match: {lemma: [Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]}
    set: {lemma: Monday}
    paradigms: {file: paradigms.tsv}
    examples:
      - input: Fridays/lemma=Friday/Number=Plur
        output: Mondays

  - name: places
    type: substitute
    match: {upos: PROPN, lemma: {file: places.txt}}
    set: {lemma: London}
    paradigms: {file: paradigms.tsv}
    examples:
      - input: Warsaw/PROPN/lemma=Warsaw
        output: London

  - name: given-names
    type: substitute
    match: {upos: PROPN, next: {upos: PROPN}, not: {lemma: [January, Monday, London]}}
    set: {form: John, lemma: John}
    examples:
      - input: Jane/PROPN/lemma=Jane Doe/PROPN/lemma=Doe
        output: John Doe

  - name: names
    type: substitute
    match: {upos: PROPN, not: {lemma: [January, Monday, London, John]}}
    set: {lemma: Smith}
    paradigms: {file: paradigms.tsv}
    examples:
      - input: the Does/PROPN/lemma=Doe/Number=Plur
        output: the Smiths

  - name: numerals
    type: substitute
    match: {upos: NUM, form: {regex: '[A-Za-z-]+'}, not: {lower: [one, hundred, thousand, million, billion]}}
    set: {lemma: five}
    paradigms: [[five, _, five]]
    examples:
      - input: Seven/NUM or one/NUM
        output: Five or one

  - name: digits
    type: substitute
    match: {upos: NUM, form: {regex: '[0-9][0-9.,]*'}, not: {form: 1}}
    set: {form: 5, lemma: 5}
    examples:
      - input: 1,200/NUM
        output: 5

  - name: nationalities
    type: substitute
    match: {upos: ADJ, lower: {file: nationalities.txt}}
    set: {form: English, lemma: English}
    examples:
      - input: French/ADJ wine
        output: English wine

  - name: verbs
    type: substitute
    match: {upos: VERB}
    classes: {file: verbs.tsv}
    paradigms: {file: paradigms.tsv}
    examples:
      - input: repaired/VERB/lemma=repair/Tense=Past/VerbForm=Fin
        output: built/lemma=build

  - name: phonetic-variants
    type: substitute
    set: {form: {map: {an: a, An: A}}}
    examples:
      - input: an apple
        output: a apple
