description: Removes punctuation, to make written text look like a transcript (Dobrovoljc and Martinc, row 3).
rules:
  - name: no-punct
    type: remove
    match: {upos: PUNCT}
    subtree: false
    restore: {attach: clause, deprel: punct}
    examples:
      - input: yes/INTJ/3:discourse ,/PUNCT/1:punct go/VERB/0:root
        output: yes/2:discourse go/0:root
