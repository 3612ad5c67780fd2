description: Word classes, then two scrambled copies of each sentence. The classes keep copies from making rare words look frequent.
include: [views/no-roles, scramble/every-order]
override:
  arguments:
    per_sentence: 2
    balance: true
    examples:
      - input: dogs/NOUN/2:nsubj bark/VERB/0:root
        output: dogs bark | bark dogs
