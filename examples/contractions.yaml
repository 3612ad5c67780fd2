description: Cuts English contractions and possessives into multiword tokens, as UD English has them.
rules:
  - name: negation
    type: rewrite
    match: {lower: {regex: ".+n['’]t"}}
    do:
      - cut: word
        regex: "(.+)(...)"
        into: [{}, {lemma: not, upos: PART, deprel: advmod}]
    examples:
      - {input: I can't, output: I ca n't/PART}

  - name: auxiliaries
    type: rewrite
    match: {lower: {regex: ".+['’](m|re|ve|ll|d)"}}
    do:
      - cut: word
        regex: "(.+)(['’].+)"
        into: [{}, {upos: AUX, deprel: aux}]
    examples:
      - {input: we'll go, output: we 'll/AUX go}

  # Only the context tells "is", "has", "us" and the possessive apart, so this part gets no tag.
  - name: s
    type: rewrite
    match: {lower: {regex: ".*[^0-9]['’]s|.+[sxz]['’]"}}
    do:
      - {cut: word, regex: "(.+)(['’].?)"}
    examples:
      - {input: it's the kids' turn, output: it 's the kids ' turn}
