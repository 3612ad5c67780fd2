import math
from itertools import permutations
from random import Random

import kenlm
import pytest
from helpers import SHARED, arcs, cli, forms, needs_shared, read, rules, trees, write

import treetransform as tt
from treetransform.evaluation.stats import clause_orders

WORDS = "a b c d e f g h i j k l".split()  # noqa: SIM905


@pytest.fixture
def lm():
    chance = Random(1)
    write("text", "\n".join(" ".join(chance.choices(WORDS, range(1, 13), k=8)) for _ in range(400)))
    cli("lm", "text", "-o", "lm.arpa")
    return "lm.arpa"


def clause(units):
    """The last unit is the verb; each other is a phrase headed by its first word."""
    verb = sum(map(len, units))
    words = []
    for unit in units[:-1]:
        head = len(words) + 1
        words += [f"{unit[0]}/{verb}:obl", *(f"{form}/{head}:amod" for form in unit[1:])]
    return trees(" ".join([*words, f"{units[-1][0]}/VERB/0:root ./{verb}:punct"]))


def scramble(**keys):
    return rules({"type": "scramble", "match": {"upos": "VERB"}, **keys})


@pytest.mark.parametrize("count", range(2, 7))
def test_the_search_equals_brute_force(lm, count):
    units = [*[["a", "k", "l"], ["b"], ["c", "j"], ["d"], ["e", "h", "i", "l"]][: count - 1], ["f"]]
    model = kenlm.Model(lm)
    others = [" ".join([*(form for unit in order for form in unit), "."]) for order in permutations(units)][1:]
    copies = forms(scramble(lm=lm).apply(clause(units))[0])[1:]
    assert list(map(model.score, copies)) == pytest.approx(
        sorted(map(model.score, others), reverse=True)[:count], abs=1e-4
    )


def test_twelve_units_give_twelve_new_orders(lm):
    original, *copies = forms(scramble(lm=lm).apply(clause([[form] for form in WORDS]))[0])
    assert len({original, *copies}) == 13


def test_balance_gives_each_of_the_six_orders(lm):
    output, _ = scramble(lm=lm, balance=True).apply(trees("a/4:nsubj b/4:obl c/4:obj d/VERB/0:root"))
    assert len({order for sentence in tt.read(output) for order in clause_orders(sentence)}) == len(forms(output)) == 6


def test_a_sample_is_seeded():
    text = "".join(clause([[a], [b]]) for a in WORDS for b in WORDS if a != b)
    first, again, other = (scramble(sample=0.5, seed=seed).apply(text)[0] for seed in (1, 1, 2))
    assert first == again != other
    assert 40 < len(forms(first)) - len(forms(text)) < 92


def test_the_verb_keeps_its_auxiliaries_and_negation_and_conjunctions_stay():
    notation = "aur/4:cc ram/4:nsubj nahin/4:advmod/Polarity=Neg aya/VERB/0:root tha/4:aux ./4:punct"
    assert forms(tt.load_rules("scramble/every-order").apply(trees(notation))[0])[1:] == ["aur nahin aya tha ram ."]


def test_a_crossing_arc_is_kept_in_the_copies():
    output, _ = scramble(keep=5).apply(trees("big/3:amod has/VERB/0:root house/2:obj"))
    assert dict(zip(forms(output), arcs(output), strict=True)) == {
        "big has house": "3:amod 0:root 2:obj",
        "big house has": "2:amod 3:obj 0:root",
    }


def test_each_distribution_of_the_language_model_sums_to_one(lm):
    model = kenlm.Model(lm)
    for context in ("", "a", "l l", "a a"):
        last = [list(model.full_scores(f"{context} {word}", eos=False))[-1][0] for word in [*WORDS, "</s>", "<unk>"]]
        assert sum(10**score for score in last) == pytest.approx(1, abs=1e-3)


def test_language_model_text_as_people_save_it(lm):
    write("saved", "\ufeff" + read("text").replace("\n", " \r\n\r\n"))
    assert cli("lm", "saved").out == read(lm)
    write("treebank", trees(" | ".join(read("text").split("\n"))))
    assert cli("lm", "treebank").out == read(lm)


@needs_shared
def test_perplexity_equals_that_of_lmplz():
    cli("lm", SHARED / "lm/train.txt", "--order", 3, "-o", "lm.arpa")
    model, lines = kenlm.Model("lm.arpa"), read(SHARED / "lm/test.txt").splitlines()
    perplexity = math.pow(10, -sum(map(model.score, lines)) / sum(len(line.split()) + 1 for line in lines))
    assert perplexity == pytest.approx(489.09, rel=0.001)


@needs_shared
def test_a_compressed_model_from_lmplz_works():
    output, _ = scramble(lm=str(SHARED / "lm/lmplz-order3.arpa.gz"), keep=1, mode="replace").apply(
        trees("you/3:obj I/3:nsubj thank/VERB/0:root")
    )
    assert forms(output) == ["I thank you"]
