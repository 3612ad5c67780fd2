description: Spells words as they were pronounced, from `word` or `pronunciation` in MISC (Dobrovoljc and Martinc, row 10).
rules:
  - name: pron-spell
    type: substitute
    set: {form: {from: misc.word}}
    examples:
      - input: jaz/misc.word=jst grem
        output: jst grem

  - name: pronunciation
    type: substitute
    set: {form: {from: misc.pronunciation}}
    examples:
      - input: jaz/misc.pronunciation=jst grem
        output: jst grem
