"""What `rules test` says of an example that fails."""

import re
from random import Random

import pytest
from helpers import cli, column, rules, trees, write

from treetransform.engine.examples import run_examples

RULE = """rules:
  - type: relabel
    map: {{"obl:agent": obl}}
    examples:
      - {{input: {}, output: {}, restored: {}}}
"""


def run(*parts, status, options=()):
    return cli("rules", "test", write("rules.yaml", RULE.format(*parts)), *options, status=status)


def found_in(result):
    return re.search("found: (.*)", result.out)[1]


def test_it_names_the_part_that_failed():
    given = "saw/0:root us/1:obl:agent"
    assert "found: saw/0:root us/1:obl\n      in: output\n" in run(given, given, "''", status=1).out
    assert "in: restored\n" in run(given, "saw us", "us saw", status=1).out
    [failure] = run(given, "saw us", "us saw", status=1, options=["--json"]).json["failures"]
    assert (failure["part"], failure["found"]) == ("restored", "saw us")


@pytest.mark.parametrize(
    ("given", "wrong"),
    [
        ("saw/VERB/0:root us/1:obl:agent", "x/X/0:x"),
        ("saw/0:root/lemma=see/Tense=Past/misc.A=b us/1:obj", "x/lemma=x/Tense=x/misc.A=x/deprel=x"),
        (r"New\ York/0:root/xpos=N", "x/xpos=x/head=1"),
        ('''"'s/0:root ,/1:punct #/1:dep ?/1:punct |/1:dep //1:dep"''', "x"),
    ],
)
def test_what_it_found_can_be_pasted_back(given, wrong):
    run(given, found_in(run(given, wrong, "''", status=1)), "''", status=0)


def test_any_text_can_be_pasted_back():
    chance = Random(0)

    def text():
        characters = chance.choices("a1u/\\|@:=#,'\"{[?-*& \x1b\u00a0\u202e", k=chance.randint(1, 3))
        return "".join(f"\\u{ord(char):04x}" for char in "".join(characters).strip(" ") or "a")

    for _ in range(200):
        given = f"{text()}/0:root/upos={text()}/lemma={text()} {text()}/1:obj {text()}/1:obj"
        wrong = chance.choice(["x", "x/X/0:x/lemma=x"])
        run(given, found_in(run(given, wrong, "''", status=1)), "''", status=0)


def test_a_character_may_be_given_by_its_code():
    assert column(trees(r"\u0040a and\u002for \/PUNCT \ud800"), 1) == ["@a", "and/or", "\\", r"\ud800"]


def test_an_example_that_cannot_run_has_no_part():
    [outcome] = run_examples(rules({"type": "mirror", "examples": [{"input": "a/5:dep", "output": "a"}]}))
    assert outcome.problem.part is None
    assert "out of range" in outcome.problem.message
