description: >-
  Adds copies of a written treebank's sentences as they might be spoken, to train a parser for speech. Give it
  transcripts with --like, or list its fillers and markers.
rules:
  - name: imitate
    type: imitate
    # How transcribers write pauses and noises, and the names that they hide. The words themselves are learned.
    pause_regex: '\[.+\]|\(\(.+\)\)|\([.\d]+\)|<.+>|…|\.{2,}'
    name_regex: '[\[<](name|person|place|address|number|redacted|anon).*'
    examples:
      - input: We/PRON/2:nsubj saw/VERB/0:root the/DET/4:det ship/NOUN/2:obj
        output: We saw the ship | We saw the ship we saw the ship we saw the ship
