description: Attaches punctuation by the UD guidelines, wherever it hung before. It reads the Penn tags in XPOS.
rules:
  # To start with, each mark hangs on the nearest word. Then it crosses no arc.
  - name: nearest word
    type: rewrite
    match:
      deprel: punct
      any:
        - {xpos: [-LRB-, "``"], later: {name: host, not: {deprel: punct}}}
        - earlier: {name: host, not: {deprel: punct}}
        - later: {name: host, not: {deprel: punct}}
    do:
      - {attach: word, to: host}

  # It rises to the highest phrase that it starts or ends. A full stop reaches the root.
  - name: highest phrase
    type: rewrite
    repeat: true
    match:
      deprel: punct
      parent:
        projective: true
        parent: {name: host, any: [{leftmost: {is: word}}, {rightmost: {is: word}}]}
    do:
      - {attach: word, to: host}

  # Between a head and a later dependent, such as a conjunct, it goes with the dependent.
  - name: later dependent
    type: rewrite
    repeat: true
    match:
      deprel: punct
      not: {xpos: [-LRB-, -RRB-, "``", "''"]}
      next: {leftmost_of: {name: host, not: {deprel: punct}, parent: {before: word}}}
    do:
      - {attach: word, to: host}

  # A closing mark hangs where its opening mark does.
  - name: pairs
    type: rewrite
    match:
      deprel: punct
      any:
        - {xpos: -RRB-, earlier: {xpos: -LRB-, parent: {name: host, before: word}}}
        - {xpos: "''", earlier: {xpos: "``", parent: {name: host, before: word}}}
    do:
      - {attach: word, to: host}

  # Where that has made arcs cross, the nearest word is the safe place.
  - name: crossing arcs
    type: rewrite
    repeat: true
    match:
      deprel: punct
      any: [{crosses: {}}, {projective: false}]
      earlier: {name: host, not: {deprel: punct}}
    do:
      - {attach: word, to: host}
