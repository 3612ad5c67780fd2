"""Scores of files with other tokens, against the official scorer."""

from itertools import pairwise
from random import Random

from helpers import official_scores, trees

import treetransform as tt

LABELS = ["nsubj", "nsubj:pass", "nsubj@x", "obj", "det", "punct"]


def conllu(tokens, chance=None):
    """A token is a form, or a list of its own form and those of its words. Each word hangs on an earlier one."""
    lines, count = [], 0
    for token in tokens:
        if isinstance(token, str):
            words = [token]
        else:
            form, *words = token
            lines.append(f"{count + 1}-{count + len(words)}\t{form}" + "\t_" * 8)
        for form in words:
            head, label = min(count, 1), "obj"
            if chance and count:
                head, label = chance.choice([1, 1, count]), chance.choice(LABELS)
            count += 1
            lines.append(f"{count}\t{form}\t_\t_\t_\t_\t{head}\t{label if head else 'root'}\t_\t_")
    return "\n".join(lines) + "\n\n"


def pieces(items, share, chance):
    cuts = [place for place in range(1, len(items)) if chance.random() < share]
    return [items[start:end] for start, end in pairwise([0, *cuts, len(items)])]


def analysis(text, chance):
    tokens = []
    for form in pieces(text, 0.6, chance):
        if len(form) > 1 and chance.random() < 0.2:
            form = form[0] + chance.choice(" \u00a0") + form[1:]
        if chance.random() < 0.35:
            tokens.append([form, *chance.choices(["a", "b", "A", "ab", "a b"], k=chance.randint(2, 3))])
        else:
            tokens.append(form)
    return "".join(conllu(sentence, chance) for sentence in pieces(tokens, 0.05, chance))


def test_random_tokens_score_as_in_the_official_tool():
    chance = Random(0)
    for _ in range(3000):
        text = "".join(chance.choices("aabB", k=chance.randint(1, 14)))
        gold, system = analysis(text, chance), analysis(text, chance)
        assert official_scores(gold, system).items() <= tt.evaluate(gold, system).items(), gold + system


def test_forms_pair_only_inside_a_multiword_span():
    gold, system = conllu(["go", "a", "ab", ["cd", "x", "y"]]), conllu(["go", "aa", "bc", ["d", "a", "z"]])
    assert tt.evaluate(gold, system)["UAS"] == official_scores(gold, system)["UAS"] == 20


def test_a_parser_may_leave_out_range_lines():
    assert tt.evaluate(conllu([["du", "de", "le"], "pain"]), conllu(["de", "le", "pain"]))["LAS"] == 100


def test_a_token_of_spaces_pairs_with_nothing():
    assert tt.evaluate(conllu(["a", ["\u00a0", "x", "y"], "b"]), conllu(["a", "b"]))["UAS"] == 66.67


def test_only_a_colon_starts_a_subtype_in_scores():
    gold, system = trees("a/0:root b/1:flat@name c/1:obl:tmod"), trees("a/0:root b/1:flat c/1:obl")
    scores = tt.evaluate(gold, system, by=["deprel"])
    assert official_scores(gold, system).items() <= scores.items()
    assert scores["LAS"] == 66.67
    assert set(scores["by"]["deprel"]) == {"root", "flat@name", "obl"}
