description: speech/universal with French fillers, discourse markers and repeated function words.
include: speech/universal
define:
  # These cannot end a phrase, so two in a row are a stumble. "Nous", "vous", "elle" and "en" are often right twice.
  opener: &opener
    any:
      - lower: [je, tu, il, ils, on, ce, cette, ces, le, la, les, mon, ma, mes, de, du, des, à, au, aux, dans, et, mais, que, qui]
      - lower: {regex: '(c|d|j|l|qu)[''’](est|ai|était|il|on)?'}
      - {lower: [un, une], not: {next: {form: ","}}}
  function word: &function-word
    any:
      - *opener
      - lower: [elle, ça, y, en, ne, me, se, est, était, a, ai, pour, sur, avec]

rules:
  - name: french-fillers
    type: remove
    stand_down: true
    fit: drop
    train_on: blind
    set_off_by: [","]
    blind: {lower: [heu, hum]}
    restore: {attach: clause-head, deprel: discourse}
    examples:
      - input: je vois , heu , Ben
        output: je vois , Ben

  - name: french-markers
    type: remove
    use: parser
    stand_down: true
    fit: drop
    train_on: blind
    set_off_by: [","]
    blind:
      any:
        - lower: [hein, bah, beh, bof]
        - form: ben
        - {form: Ben, not: {prev: {}}, next: {form: ","}}  # Elsewhere it is a name.
    restore: {attach: clause-head, deprel: discourse}
    examples:
      - input: ben je vois Ben , hein
        output: je vois Ben

  - name: french-repetitions
    type: remove
    stand_down: true
    fit: drop
    train_on: blind
    set_off_by: [","]
    repeat: true
    blind:
      any:
        - repeated: {at_most: 1, of: *opener, ignoring: {form: ","}}
        - repeated: {at_least: 2, at_most: 3, of: *function-word, ignoring: {form: ","}}
    restore: {attach: twin, deprel: reparandum}
    examples:
      - input: c' est , c' est le le train
        output: c' est le train
      - input: nous nous levons très très tôt
        output: nous nous levons très très tôt
