description: speech/universal with English fillers, discourse markers and repeated function words.
include: speech/universal
define:
  number: &number
    lower: {regex: '.*\d|zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(twen|thir|for|fif|six|seven|eigh|nine)ty|hundred'}
  filler: &filler
    form: [um, Um, er, Er]
  # These cannot end a phrase, so two in a row are a stumble. "It", "you", "that", "her" and "in" can.
  opener: &opener
    any:
      - lower: [i, we, he, she, they, the, an, my, our, your, their, and, but, or, if, because]
      - {form: a}
      - lower: {regex: '(i|you|he|she|it|we|they|that|there|what)[''’](m|s|re|ve|ll|d)'}
  function word: &function-word
    any:
      - *opener
      - lower: [it, you, that, this, there, what, to, of, in, on, at, for, with, from, am, is, are, was, were, can, will, would]
      - lower: {regex: '[''’](m|s|re|ve|ll|d)|\w*n[''’]t'}
      - next: {lower: ["n't", "n’t"]}

override:
  particles: skip  # English particles are "not", "to" and "'s".
  interjections:  # `english-restarts` needs to see the fillers.
    blind: {upos: INTJ, not: {any: [*filler, {form: ER}, {lower: [mm, oh], prev: *number}]}}
    examples:
      - input: oh/INTJ room/NOUN five/NUM oh/INTJ two/NUM
        output: room five oh two

rules:
  - name: english-restarts
    description: As `repetitions`, across the fillers that are words in other languages.
    type: remove
    stand_down: true
    fit: drop
    train_on: blind
    set_off_by: [","]
    blind:
      repeated:
        at_most: 3
        of: {form: {regex: '[''’]?[^\W\d].*'}, not: *number}
        ignoring: {form: ","}
        across: *filler
    restore: {attach: twin, deprel: reparandum}
    examples:
      - input: I want , um , I want a seat
        output: um , I want a seat

  - name: english-markers
    type: remove
    stand_down: true
    fit: drop
    train_on: blind
    set_off_by: [","]
    blind:
      any:
        - *filler
        - lower: [ah, eh, ooh, huh, hm, yeah, yep, yup, nope, wow]
          not: {form: {regex: '[A-Z]+'}}
        - {form: [mm, Mm, oh, Oh], not: {prev: *number}}
        - lower: [well, okay, ok, anyway, alright]
          not: {prev: {}}
          next: {any: [{form: ","}, *filler, *opener, {lower: [it, you, that, this, there, so]}]}
          # In "Okay, bye." it is half of what was said.
          later:
            form: {regex: '\w.*'}
            not: {any: [*filler, {lower: [bye, goodbye, hello, hi, yes, no, thanks, sure]}]}
    restore: {attach: clause-head, deprel: discourse}
    examples:
      - input: well um it went well
        output: it went well
      - input: Okay , bye .
        output: Okay , bye .
      - input: well done , 5 mm
        output: well done , 5 mm

  - name: english-repetitions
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
      - input: I , I , I think it 's , it 's fine
        output: I think it 's fine
      - input: I love it , it had had very very little
        output: I love it , it had had very very little
