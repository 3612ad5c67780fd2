"""Bhat, Bhat and Sharma (2017): the same Hindi clause in the other orders that a language model likes best."""

import treetransform as tt

WORDS = [
    ("Ram", "PROPN", 6, "nsubj"),
    ("ne", "ADP", 1, "case"),
    ("Sita", "PROPN", 6, "iobj"),
    ("ko", "ADP", 3, "case"),
    ("kitaab", "NOUN", 6, "obj"),
    ("di", "VERB", 0, "root"),
    ("thi", "AUX", 6, "aux"),
]
text = "".join("{}\t{}\t_\t{}\t_\t_\t{}\t{}\t_\t_\n".format(number, *word) for number, word in enumerate(WORDS, 1))
# With no `lm` named, the treebank makes its own language model.
output, _ = tt.load_rules("scramble/every-order").apply(text)
for sentence in tt.read(output):
    print(*sentence.forms())
