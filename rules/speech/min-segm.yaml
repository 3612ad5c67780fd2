description: Splits utterances at parataxis (Dobrovoljc and Martinc, row 6). Blind, it needs fit or sentence-final marks.
rules:
  - name: min-segm
    type: split
    match: {deprel: parataxis}
    blind: {prev: {form: [";", "?", "!"]}, form: {regex: '\w.*'}}
    restore: {deprel: parataxis}
    examples:
      - input: look/0:root she/3:nsubj sleeps/1:parataxis
        output: look/0:root | she/2:nsubj sleeps/0:root
      - input: really ? she sleeps
        output: really ? | she sleeps
