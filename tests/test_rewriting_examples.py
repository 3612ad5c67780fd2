"""The rule files that docs/rewriting.md measures. With `pytest -s`, the tests print the figures."""

import io
import re
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import EXAMPLES, cli, column, needs_shared, treebank, ud_errors, write
from udtools import Validator

import treetransform as tt
from treetransform.edits.spelling import span
from treetransform.treebank.cells import DEPREL, DEPS, FORM, HEAD, ID, MISC
from treetransform.treebank.sentence import Sentence, parse

TREEBANKS = pytest.mark.parametrize("name", ["en_ewt-dev", "en_gum-speech"])


@pytest.mark.parametrize("name", ["contractions", "punctuation", "auxiliaries"])
def test_their_own_examples(name):
    cli("rules", "test", EXAMPLES / f"{name}.yaml")


def sentences(text):
    return [Sentence(*parse(block)) for block in text.split("\n\n") if block]


def tokens(sentence):
    """Each token's line, with its words."""
    found, last = [], 0
    for row in sentence.rows:
        if "-" in row[ID]:
            found.append((row, [sentence.by_id[str(number)] for number in span(row)]))
            last = span(row)[-1]
        elif row[ID].isdigit() and int(row[ID]) > last:
            found.append((row, [row]))
    return found


def fused(text):
    """A word for each token, and no trees."""
    lines = []
    for sentence in sentences(text):
        lines += sentence.comments
        for number, (row, _) in enumerate(tokens(sentence), 1):
            lines.append("\t".join([str(number), row[FORM], *"_______", row[MISC]]))
        lines.append("")
    return "\n".join([*lines, ""])


@needs_shared
@TREEBANKS
def test_contractions_come_back_with_the_treebanks_words(name):
    gold = treebank(name)
    output, log = tt.load_rules(EXAMPLES / "contractions.yaml").apply(fused(gold))
    right = wanted = needless = 0
    for theirs, ours in zip(sentences(gold), sentences(output), strict=True):
        assert ours.meta("text") == theirs.meta("text")
        for (token, words), (_, parts) in zip(tokens(theirs), tokens(ours), strict=True):
            if len(words) == 1:
                needless += len(parts) > 1
            elif re.search("['’]", token[FORM]):
                wanted += 1
                right += [word[FORM] for word in words] == [part[FORM] for part in parts]
    print(f"{name}: {right} of {wanted} tokens, {right / wanted:.2%}; {needless} other words cut")
    assert right / wanted >= 0.98
    assert tt.restore(output, log) == fused(gold)


def with_punctuation_on_the_root(text):
    found = sentences(text)
    for sentence in found:
        [root] = sentence.children["0"]
        for word in sentence.words:
            if word[DEPREL] == "punct":
                word[HEAD], word[DEPS] = root[ID], f"{root[ID]}:punct"
    return "".join(sentence.to_conllu() for sentence in found)


def punctuation_errors(text):
    report = io.StringIO()
    Validator(lang="en", level=3, max_store=0, output=report).validate_files([str(write("checked.conllu", text))])
    return len(re.findall(r"\[L3 \w+ [\w-]*punct[\w-]*\]", report.getvalue(), re.IGNORECASE))


def agreement(gold, text):
    rows = zip(column(gold, DEPREL), column(gold, HEAD), column(text, HEAD), strict=True)
    same = [theirs == ours for label, theirs, ours in rows if label == "punct"]
    return f"{sum(same) / len(same):.2%} of {len(same)} heads as in the treebank"


@needs_shared
@TREEBANKS
def test_punctuation_has_no_more_errors_than_udapi_leaves(name):
    gold = treebank(name)
    spoiled = with_punctuation_on_the_root(gold)
    output, log = tt.load_rules(EXAMPLES / "punctuation.yaml").apply(spoiled)
    udapy = [Path(sys.executable).with_name("udapy"), "-s", "ud.FixPunct"]
    peer = subprocess.run(udapy, input=spoiled.encode(), capture_output=True, check=True).stdout.decode()
    errors = {}
    for who, text in {"on the root": spoiled, "rules": output, "Udapi": peer}.items():
        errors[who] = punctuation_errors(text)
        print(f"{name}, {who}: {errors[who]} errors; {agreement(gold, text)}")
    assert errors["rules"] <= errors["Udapi"] < errors["on the root"]
    assert tt.restore(output, log) == spoiled


@needs_shared
@TREEBANKS
def test_auxiliary_chains_come_back_by_their_inverses_alone(name):
    gold, ruleset = treebank(name), tt.load_rules(EXAMPLES / "auxiliaries.yaml")
    output, log = ruleset.apply(gold)
    inverted = tt.invert(output, ruleset)
    changed = back = spoiled = 0
    for before, after, undone in zip(sentences(gold), sentences(output), sentences(inverted), strict=True):
        for words in zip(before.words, after.words, undone.words, strict=True):
            old, new, returned = (word[HEAD:DEPS] for word in words)
            changed += new != old
            back += new != old == returned
            spoiled += new == old != returned
    print(f"{name}: {back} of {changed} changed arcs, {back / changed:.2%}; {spoiled} others spoiled")
    assert (back - spoiled) / changed >= 0.97
    assert not {"aux", "aux:pass"} & set(column(output, DEPREL))
    assert not ud_errors(output)
    assert tt.restore(output, log) == gold
