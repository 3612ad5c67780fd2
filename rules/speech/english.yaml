description: speech/universal with English fillers and discourse markers.
include: speech/universal
override:
  particles: skip  # English particles are "not", "to" and "'s".
rules:
  - name: english-markers
    type: remove
    stand_down: true
    fit: drop
    train_on: blind
    blind:
      any:
        - lower: [um, er, ah, eh, oh, ooh, huh, mm, hm, yeah, yep, yup, nope, wow]
        - {lower: [well, okay, ok, anyway, alright], not: {prev: {}}}
    restore: {attach: clause, deprel: discourse}
    examples:
      - input: well um it went well
        output: it went well
