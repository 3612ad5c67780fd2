"""The dialogue thesis: an embedded question is parsed as a sentence of its own, and joined by parataxis."""

from pathlib import Path

import treetransform as tt

treebank = Path(__file__).with_name("train.conllu")
print(tt.load_rules("english/questions").show(treebank, blind=True))
