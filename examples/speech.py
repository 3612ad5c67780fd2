"""Dobrovoljc and Martinc (2018): their best combination of changes to a treebank of speech."""

from pathlib import Path

import treetransform as tt

treebank = Path(__file__).with_name("test.conllu")
rules = tt.load_rules("speech/best")
print(rules.show(treebank))
print(rules.apply(treebank)[1].summary)
