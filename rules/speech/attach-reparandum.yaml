description: Attaches a reparandum to the head of its repair (Dobrovoljc and Martinc, row 16).
retrain: true
rules:
  - name: attach-reparandum
    type: reattach
    match: {deprel: reparandum}
    to: grandparent
    inverse:
      - type: reattach
        match: {deprel: reparandum, sibling: {name: repair, after: word, upos: {same_as: word}}}
        to: repair
    examples:
      - input: we/PRON/2:reparandum they/PRON/3:nsubj left/VERB/0:root
        output: we/3:reparandum they/3:nsubj left/0:root
        restored: we/2:reparandum they/3:nsubj left/0:root
