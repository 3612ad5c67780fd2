description: Attaches punctuation by the UD guidelines, wherever it hung before.
rules:
  # To start with, each mark hangs on the nearest word. Then it crosses no arc.
  - name: nearest word
    type: rewrite
    match:
      deprel: punct
      any:
        - earlier: {name: host, not: {deprel: punct}}
        - later: {name: host, not: {deprel: punct}}
    do:
      - {attach: word, to: host}

  # It rises to the highest phrase that it ends. A full stop reaches the root.
  - name: end of a phrase
    type: rewrite
    repeat: true
    match:
      deprel: punct
      parent: {projective: true, parent: {name: host, rightmost: {is: word}}}
    do:
      - {attach: word, to: host}

  # An opening mark goes with the highest phrase that follows, and so does a mark before a conjunct or an aside.
  - name: start of a phrase
    type: rewrite
    repeat: true
    match:
      deprel: punct
      any:
        - xpos: [-LRB-, "``"]
          next: {leftmost_of: {name: host, not: {deprel: punct}}}
        - not: {xpos: [-RRB-, "''"]}
          next: {leftmost_of: {name: host, not: {deprel: punct}, parent: {before: word}}}
    do:
      - {attach: word, to: host}

  # Where the words' own arcs cross, the nearest word is the safe place.
  - name: crossing arcs
    type: rewrite
    match:
      deprel: punct
      crosses: {}
      earlier: {name: host, not: {deprel: punct}}
    do:
      - {attach: word, to: host}
