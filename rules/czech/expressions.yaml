description: Folds Czech compound prepositions, place names and "-li" into one word, and undoes phonetic variants.
retrain: true
rules:
  - name: compound-prepositions
    type: collapse
    expressions: {file: prepositions.txt}
    restore: {deprel: fixed}
    examples:
      - input: na/3:case základě/1:fixed zákona/0:root
        output: na_základě/2:case zákona/0:root
        restored: na/3:case základě/1:fixed zákona/0:root
      - input: na/2:case základě/0:root pevném/2:amod domu/1:dep
        output: na základě pevném domu

  - name: place-names
    type: collapse
    by: lemma
    expressions:
      - {words: Ústí nad Labe, heads: 0 3 1, deprels: _ case nmod}
      - {words: Ústí nad Orlice, heads: 0 3 1, deprels: _ case nmod}
      - {words: Frankfurt nad Mohan, heads: 0 3 1, deprels: _ case nmod}
      - {words: Frankfurt nad Odra, heads: 0 3 1, deprels: _ case nmod}
      - {words: Kolín nad Rýn, heads: 0 3 1, deprels: _ case nmod}
      - {words: Jablonec nad Nisa, heads: 0 3 1, deprels: _ case nmod}
      - {words: Žďár nad Sázava, heads: 0 3 1, deprels: _ case nmod}
      - {words: Hradec Králové, heads: 0 1, deprels: _ nmod}
    examples:
      - input: Ústí/0:root/lemma=Ústí nad/3:case/lemma=nad Labem/1:nmod/lemma=Labe
        output: Ústí_nad_Labem/0:root
        restored: Ústí/0:root nad/3:case Labem/1:nmod

  - name: li
    type: collapse
    joiner: ""
    expressions:
      - {words: "- li", heads: 0 0, deprels: punct _}
    examples:
      - input: prší/0:root -/1:punct li/1:mark
        output: prší/0:root -li/1:mark
        restored: prší/0:root -/1:punct li/1:mark

  - name: phonetic-variants
    type: substitute
    match: {upos: ADP}
    set:
      form: {regex: '(?i)([vksz]|bez|nad|pod|před|přes|od)(?:e|(?<=k)u)', to: '\1'}
    examples:
      - input: Ve/ADP Varšavě se/PRON ku/ADP
        output: V Varšavě se k
