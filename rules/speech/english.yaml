description: speech/universal with English fillers, discourse markers and repeated function words.
include: speech/universal
keep_whole:
  - &noise '\((?i:laughs|laughing|laughter|chuckles|coughs|coughing|sighs|gasps|applause|clears throat|crosstalk)\)'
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
      - lower: [it, you, that, this, there, what, to, of, in, "on", at, for, with, from, am, is, are, was, were, can, will, would]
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
  - name: english-noises
    description: Subtitles put these in round brackets.
    type: remove
    use: clean
    fit: false
    blind: {form: {regex: *noise}}
    restore: {deprel: punct}
    examples:
      - input: we (Laughs) left (early)
        output: we left (early)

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

  - name: english-corrections
    description: A phrase that is taken back and begun again with the same preposition, or a number, day or month.
    type: remove
    stand_down: true
    fit: drop
    train_on: blind
    blind:
      corrected:
        by:
          any:
            - sequence: [{lower: i, not: {prev: {lower: [what, that, which, if, and]}}}, {lower: [mean, meant]}]
            - phrase: [no wait, "no , wait", no sorry, "no , sorry", or rather, make that]
            - {lower: sorry, prev: {form: ","}, next: {form: ","}}
        ignoring: {any: [{form: [",", "--", —, …, ...]}, *filler]}
        restart:
          lower: [to, from, in, "on", at, for, with, by, of, about, into, after, before, until, under, over]
          not: {phrase: [for example, for instance, for me, in fact, in general, in a way, of course, to be, to me, at least]}
        alike:
          - *number
          - lower: [monday, tuesday, wednesday, thursday, friday, saturday, sunday]
          - form: [January, February, March, April, May, June, July, August, September, October, November, December]
    restore: {attach: correction, deprel: reparandum}
    examples:
      - input: a flight to Boston , I mean , to Denver on Monday , sorry , Tuesday
        output: a flight to Denver on Tuesday
      - input: we went to school , I mean , to be honest
        output: we went to school , I mean , to be honest

  - name: english-markers
    type: remove
    use: parser
    stand_down: true
    fit: drop
    train_on: blind
    set_off_by: [","]
    blind:
      any:
        - lower: [ah, eh, ooh, huh, yeah, yep, yup, nope, wow]
          not: {form: {regex: '[A-Z]+'}}
        - {form: [oh, Oh], not: {prev: *number}}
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
        output: um it went well
      - input: Okay , bye .
        output: Okay , bye .
      - input: well done
        output: well done

  - name: english-fillers
    type: remove
    stand_down: true
    fit: drop
    train_on: blind
    set_off_by: [","]
    blind:
      any: [*filler, {form: [mm, Mm], not: {any: [{prev: *number}, {next: {lower: [hm, hmm]}}]}}]
    restore: {attach: clause-head, deprel: discourse}
    examples:
      - input: um , it is mm 5 mm
        output: it is 5 mm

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
          not: {phrase: on and on}
    restore: {attach: twin, deprel: reparandum}
    examples:
      - input: I , I , I think it 's , it 's fine
        output: I think it 's fine
      - input: I love it , it had had very very little
        output: I love it , it had had very very little
