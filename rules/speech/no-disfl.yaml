description: Removes fillers, repairs and [gap] marks (Dobrovoljc and Martinc, row 7).
rules:
  - name: repairs
    type: remove
    match: {deprel: reparandum}
    blind: {repeated: 3, form: {regex: '\w.*'}}
    restore: {attach: next, deprel: reparandum}
    examples:
      - input: we/2:reparandum they/3:nsubj left/0:root
        output: they/2:nsubj left/0:root
      - input: in the in the house
        output: in the house

  - name: fillers
    type: remove
    match: {deprel: "discourse:filler"}
    blind: {lower: {regex: '([aemn])\1{2,}|[ae]{2,}[mn]|u+h+|umm*|erm'}}
    restore: {attach: clause, deprel: "discourse:filler"}
    examples:
      - input: eee/2:discourse:filler gremo/0:root
        output: gremo/0:root
      - input: eee gremo
        output: gremo

  - name: gaps
    type: remove
    match: {form: "[gap]"}
    restore: {attach: clause, deprel: punct}
    examples:
      - input: gremo/0:root [gap]/1:punct
        output: gremo/0:root
