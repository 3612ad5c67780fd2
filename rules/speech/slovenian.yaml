description: speech/universal with Slovenian response words and discourse markers.
include: speech/universal
rules:
  - name: slovenian-markers
    type: remove
    use: parser
    stand_down: true
    fit: drop
    train_on: blind
    set_off_by: [","]
    blind: {lower: [ja, no, aha, aja, mhm, een, ma, ej, eh, jah, joj, evo, okej]}
    restore: {attach: clause-head, deprel: discourse}
    examples:
      - input: to/DET no/PART ne/PART gre/VERB zdaj/ADV
        output: to ne gre zdaj

  - name: slovenian-tags
    description: Negation stands right before a verb. Elsewhere, "ne" is mostly a tag or an answer.
    type: remove
    use: parser
    stand_down: true
    fit: drop
    train_on: blind
    set_off_by: [","]
    if_absent: skip
    blind: {lower: ne, not: {next: {upos: [VERB, AUX]}}}
    restore: {attach: clause-head, deprel: discourse}
    examples:
      - input: ne/PART gre/VERB ne/PART zdaj/ADV
        output: ne gre zdaj
