description: Takes the fillers out of English speech, so that annotators have less to read.
rules:
  - name: fillers
    type: remove
    match: {lower: [uh, um, er, erm, hm, mhm], upos: INTJ}
    examples:
      - input: uh/INTJ/3:discourse we/PRON/3:nsubj left/VERB/0:root
        output: we/PRON/2:nsubj left/VERB/0:root
