description: >-
  Takes pause marks, fillers, fragments and restarts out of speech in any language, around an unchanged parser.
  After fit, detectors also find discourse words, repairs and clause boundaries.
# What cannot be judged without knowing the language stays: "had had", "nous nous", "Ein- und Ausgang", "um".
# Fitting turns `asides` and `clauses` into detectors. Around a parser, they replace the rules marked `fit: drop`.
# A rule with `use: parser` removes words that the speaker did mean, so `clean` leaves it out.
# With `train_on: blind`, a treebank is transformed just as new text will be.
keep_whole:
  - '\[[^\[\]]+\]'
  - '\(\([^()]+\)\)'
  - '\(\d?\.+\d{0,2}\)'
  - '(?<![\w''’-])[^\W\d]\w*[-~](?![^\s,])'
  - '—+|…+|\.\.\.+|--+(?![\w>])'

define:
  # A bracket that stands for a hidden name is a word of the sentence.
  placeholder: &placeholder
    lower: {regex: '\[?(name|person|place|address|number|redacted|anon).*'}
  noise word: &noise-word
    form: {regex: '[^\W\d][\w-]*'}
    not: *placeholder
  noise cut up by a tokeniser: &cut-noise
    any:
      - sequence: ["[", *noise-word, "]"]
      - sequence: ["[", *noise-word, *noise-word, "]"]
      - sequence: ["((", *noise-word, "))"]
      - sequence: ["(", "(", *noise-word, ")", ")"]
      - sequence: ["(", {form: {regex: '\d?\.+\d{0,2}'}}, ")"]
  mark: &mark
    any:
      - form: {regex: '\[[^\[\]]+\]|\(\([^()]+\)\)|\([.\d]+\)|…+|\.{2,}|-{2,}|[–—]'}
        not: *placeholder
      - *cut-noise
  response: &response
    any:
      - lower: {regex: 'uh-huh|m+-?h+m+'}
      - {lower: uh, next: {lower: [huh, oh]}}
      - {lower: [hm, hmm], prev: {lower: [mh, mm]}}
  filler: &filler
    lower: {regex: 'u+h+m*|uh-huh|m+-?h+m+|h+m+|e+r+m+|e+h+m+|[äö]+h+m*|euh+|э+м*|([aeoumn])\1{2,}|e{2,}m|e{3,}n|a{2,}m|umm+'}
    not: {form: {regex: '[A-ZÄÖЭМ-]{2,}'}}  # an acronym
  sign of a break: &sign-of-a-break
    any: [{lower: {completes: word}}, *mark, *filler]
  fragment: &fragment
    any:
      - {form: {regex: '[^\W\d]\w*~'}, next: {}}
      - form: {regex: '[^\W\d]\w*-'}
        next: {any: [*sign-of-a-break, {form: ",", next: *sign-of-a-break}]}
      - form: {regex: '\w{1,4}'}
        next: {form: "[gap]", next: {lower: {starts_with: word}}}
  content: &content
    upos: [VERB, NOUN, PROPN, ADJ, ADV, PRON, NUM, DET]

rules:
  - name: marked-retracings
    description: What the transcriber has marked as said again, as CHAT does.
    type: remove
    stand_down: true
    fit: false
    set_off_by: [","]
    blind: {misc.Disfluent: Retraced}
    restore: {attach: twin, deprel: reparandum}
    examples:
      - input: a/misc.Disfluent=Retraced dog/misc.Disfluent=Retraced the cat ran
        output: the cat ran

  - name: marked-fillers
    type: remove
    stand_down: true
    fit: false
    set_off_by: [","]
    blind: {misc.Disfluent: Filler}
    restore: {attach: clause-head, deprel: discourse}
    examples:
      - input: este/misc.Disfluent=Filler vino este año
        output: vino este año

  - name: self-corrections
    description: What the speaker takes back. It waits for a detector, which is best fitted on an encoder.
    type: remove
    use: clean
    match: {udeprel: reparandum}
    restore: {deprel: reparandum}
    examples:
      - input: to/2:case Rome/4:reparandum to/4:case Oslo/0:root
        output: to Oslo

  - name: repetitions
    description: Up to three words that are said again after a hesitation. It runs while those are still there.
    type: remove
    stand_down: true
    fit: drop
    train_on: blind
    set_off_by: [","]
    blind:
      repeated:
        at_most: 3
        of: {form: {regex: '[''’]?[^\W\d].*'}}
        ignoring: {form: ","}
        across: {any: [*filler, *mark, *fragment]}
    restore: {attach: twin, deprel: reparandum}
    examples:
      - input: I , uh , I went to the … to the shop
        output: uh , I went … to the shop
      - input: nous nous levons
        output: nous nous levons

  - name: fragments
    description: A word that breaks off before its completion, a mark or a filler, or with a tilde.
    type: remove
    stand_down: true
    fit: drop
    train_on: blind
    set_off_by: [","]
    blind: *fragment
    restore: {attach: repair, deprel: reparandum}
    examples:
      - input: we wa- wanted the fl [gap] flight
        output: we wanted the [gap] flight
      - input: pre- and post-war
        output: pre- and post-war

  - name: noises
    description: Noises and timed pauses. A bracket that stands for words or holds a phrase stays, as do dashes and dots.
    type: remove
    use: clean
    fit: false
    blind:
      any:
        - form: {regex: '\[ ?([^\W\d][\w:-]+( [\w-]+)?|\w{4,}( \w{4,})+) ?\]|\(\([^()]+\)\)|\(\d?\.+\d{0,2}\)'}
          not: {any: [*placeholder, {lower: {regex: '\W+(inaudible|unintelligible|unclear|indistinct|gap|sic)\b.*'}}]}
        - *cut-noise
    restore: {deprel: punct}
    examples:
      - input: we [laughter] saw (0.5) [inaudible] … [1]
        output: we saw [inaudible] … [1]

  - name: asides
    description: Unfitted, the marks of pauses and noises. Fitted, all that stands outside the clauses.
    type: remove
    use: parser
    stand_down: true
    train_on: blind
    set_off_by: [","]
    match:
      any: [{udeprel: [discourse, reparandum, punct]}, {deprel: "parataxis:discourse"}]
    blind: *mark
    fit: detector
    threshold: 0.45
    restore: {attach: root, deprel: punct}
    examples:
      - input: we … left [laughter]
        output: we left
      - input: we [ laughter ] met [name:personal]
        output: we met [name:personal]

  - name: fillers
    description: Taggers of written text miss fillers, so these are known by their form.
    type: remove
    stand_down: true
    fit: drop
    train_on: blind
    set_off_by: [","]
    blind: {all: [*filler], not: *response}
    restore: {attach: clause-head, deprel: discourse}
    examples:
      - input: uh , we eee called AAA
        output: we called AAA

  - name: responses
    description: They look like fillers, but mean yes.
    type: remove
    use: parser
    stand_down: true
    fit: drop
    train_on: blind
    set_off_by: [","]
    blind: {all: [*response, *filler]}
    restore: {attach: clause-head, deprel: discourse}
    examples:
      - input: mhm , we called
        output: we called

  - name: interjections
    description: One that is quoted, follows a verb or has no clause beside it may be what the sentence says.
    type: remove
    use: parser
    stand_down: true
    fit: drop
    train_on: blind
    set_off_by: [","]
    if_absent: skip
    blind:
      upos: INTJ
      not: {prev: {any: [{upos: [AUX, VERB]}, {form: ['"', “, „, «, "["]}]}}
      any: [{earlier: *content}, {later: *content}]
    restore: {attach: clause-head, deprel: discourse}
    examples:
      - input: oh/INTJ we/PRON left/VERB
        output: we left
      - input: Yes/INTJ ./PUNCT
        output: Yes .
      - input: we/PRON said/VERB no/INTJ
        output: we said no

  - name: particles
    description: A particle of two letters at either end of an utterance is mostly a response or a tag, such as "ja" or "no".
    type: remove
    use: parser
    stand_down: true
    fit: drop
    train_on: blind
    set_off_by: [","]
    if_absent: skip
    blind:
      upos: PART
      form: {regex: '[^\W\d_]{2}'}
      any:
        - not: {later: {not: {upos: [PART, PUNCT]}}}
        - not: {any: [{earlier: {not: {upos: PART}}}, {next: {upos: VERB}}]}
    restore: {attach: clause-head, deprel: discourse}
    examples:
      - input: ja/PART to/DET ne/PART gre/VERB ne/PART
        output: to ne gre
      - input: tudi/PART to/DET gre/VERB
        output: tudi to gre

  - name: clauses
    description: Once fitted, it gives a parser of written text the commas and the full stop that it expects.
    type: punctuate
    use: parser
    train_on: blind
    stand_down: true
    match:
      any:
        - udeprel: [parataxis, advcl, ccomp, csubj, acl]
        - {udeprel: conj, any: [{upos: VERB}, {child: {udeprel: cop}}]}
    threshold: 0.3
    examples:
      - input: we left it rained
        output: we left it rained
