"""A pattern's screen only saves time."""

from helpers import trees
from hypothesis import given
from hypothesis import strategies as st

import treetransform as tt
from treetransform.patterns.pattern import Pattern
from treetransform.treebank.reader import Source

WORDS = ["uh", "Um", "I", "mean", "to", "no", "wait", ",", "[", "]", "(", ")", "noise", "wa-", "want", "5", "6", "…"]
SPECS = [rule.blind for rule in tt.load_rules("speech/english").rules if isinstance(rule.blind, dict)]
PATTERNS = [(Pattern(spec), Pattern({"not": {"not": spec}})) for spec in SPECS]  # A screen does not look into `not`.


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=12))
def test_a_screen_turns_away_no_match(words):
    [sentence] = Source(trees(" ".join(words)).encode()).sentences()
    for screened, unscreened in PATTERNS:
        assert screened.find(sentence) == unscreened.find(sentence)
