description: >-
  Adds up to three copies, with a verb's arguments in other orders, of 30% of the sentences. Copying them all
  would leave a parser no rare words to learn from.
include: scramble/every-order
override:
  arguments:
    sample: 0.3
    per_sentence: 3
    examples:
      - input: dogs/NOUN/2:nsubj bark/VERB/0:root | cats/NOUN/2:nsubj purr/VERB/0:root | birds/NOUN/2:nsubj sing/VERB/0:root
        output: dogs bark | cats purr | purr cats | birds sing
