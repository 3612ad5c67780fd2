description: speech/universal with German fillers, discourse markers and repeated function words.
include: speech/universal
define:
  # These cannot end a phrase, so two in a row are a stumble. "Die", "das", "sie" and "ein" are often right twice.
  conjunction: &conjunction
    lower: [und, oder, dass, weil, wenn, ob]
  opener: &opener
    any:
      - *conjunction
      - lower: [im, am, zum, zur, vom, beim, ins, in, von, für]
      # After a verb, a subject may end its clause: "das weiß ich, ich war da".
      - lower: [ich, du, er, wir, man]
        any: [{not: {prev: {}}}, {prev: *conjunction}, {prev: {lower: [",", aber, also]}}]
  function word: &function-word
    any:
      - *opener
      - lower: [der, die, das, dem, den, ein, eine, einem, einen, einer, es, ist, bin, hab, habe, mit, auf]

rules:
  - name: german-markers
    type: remove
    use: parser
    stand_down: true
    fit: drop
    train_on: blind
    set_off_by: [","]
    blind:
      lower: [ach, achso, naja, tja, nja, mh, boah, gell]
      not: {any: [{form: {regex: '[A-Z]+'}}, {next: {lower: und}}]}  # "mit Ach und Krach"
    restore: {attach: clause-head, deprel: discourse}
    examples:
      - input: naja , er kommt um acht , gell ?
        output: er kommt um acht ?

  - name: german-repetitions
    type: remove
    stand_down: true
    fit: drop
    train_on: blind
    set_off_by: [","]
    repeat: true
    blind:
      any:
        - repeated: {at_most: 1, of: *opener, ignoring: {form: ","}}
        - repeated: {at_least: 2, at_most: 3, of: *function-word}  # A comma here mostly parts two clauses.
    restore: {attach: twin, deprel: reparandum}
    examples:
      - input: ich , ich wohne in der in der Stadt
        output: ich wohne in der Stadt
      - input: das weiß ich , ich kenne die , die die Katze hat
        output: das weiß ich , ich kenne die , die die Katze hat
