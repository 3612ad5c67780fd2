"""Held-out sentences that the training data gives away, and what is decided from a whole treebank."""

import csv

import pytest
from helpers import CHAIN, EXAMPLES, cli, read, trees, write

import treetransform as tt

TRAIN = EXAMPLES / "train.conllu"
COPYING = ["--parser", f"test -s {{model}} && {CHAIN}", "--trainer", "cp {input} {model}"]


def sentences(*texts):
    chains = (" ".join(f"{form}/{head}:dep" for head, form in enumerate(text.split())) for text in texts)
    return [trees(chain) for chain in chains]


def numbered(count):
    return sentences(*(f"this is sentence n{number}" for number in range(count)))


def named(prefix, corpus):
    return "".join(f"# source = {prefix}{number}\n{text}" for number, text in enumerate(corpus))


@pytest.fixture(autouse=True)
def small_files():
    write("none.yaml", "rules: []")
    write("search.yaml", "retrained: {start: []}\nfinished: {start: []}")
    write("train", named("a", numbered(6)))
    write("test", named("b", [*numbered(1), *sentences("it is new", "so is this", "and this")]))


def test_every_report_of_an_experiment_has_the_share():
    arguments = ["experiment", "--train", "train", "--test", "test", "-r", "none.yaml", *COPYING, "-o", "r"]
    quiet = cli(*arguments, "-q")
    for text in (quiet.out, *(read(f"r/{name}") for name in ("results.tex", "results.csv", "report.html"))):
        assert "words seen" in text
        assert "33.33" in text
    again = cli(*arguments, "--json")
    assert {(row["seen_sentences_percent"], row["seen_words_percent"]) for row in again.json["results"]} == {
        (25, 33.33)
    }
    assert "1 sentences of test are also in the training data" in again.err


def test_every_report_of_tune_has_the_share():
    arguments = ["tune", "train", "--dev", "test", "--search", "search.yaml", "--parser", CHAIN, "-o", "m", "--force"]
    assert "33.33" in cli(*arguments, "-q").out
    assert {row["% words seen"] for row in csv.DictReader(read("m/tuning.csv").splitlines())} == {"33.33"}
    again = cli(*arguments, "--json")
    assert again.json[0]["seen_sentences_percent"] == 25
    assert "also in the training data" in again.err


def test_no_fold_is_tested_on_a_twin():
    corpus = numbered(5) + sentences("we left")
    write("twice", named("a", corpus) + named("b", corpus))
    spy = ["--parser", f"tee seen | {CHAIN}; grep -Fxf seen {{model}} | grep -E '\\sn[0-9]|left' >> twins; true"]
    trainer = ["--trainer", """awk 'BEGIN {FS = OFS = "\\t"} NF == 10 {$7 = $8 = "_"; print}' {input} > {model}"""]
    report = cli("experiment", "--train", "twice", "--folds", 3, "-r", "none.yaml", *spy, *trainer, "-o", "r", "--json")
    assert read("twins") == ""
    assert report.json["results"][0]["seen_sentences_percent"] == 0


def test_folds_of_speech_stay_even_and_each_has_its_short_answers():
    from treetransform.training.folds import folds

    [yes] = sentences("yes")
    corpus = [text for long in numbered(20) for text in (long, yes, yes)]
    parts = folds(corpus, 5)
    assert [part.held_out for part in parts] == [corpus[start : start + 12] for start in range(0, 60, 12)]


@pytest.mark.parametrize("copies", [(50, 1, 1), (1, 1, 50), (1, 50, 1), (3,), (2, 2)])
def test_no_fold_is_empty(copies):
    from treetransform.training.folds import folds

    corpus = [text for text, count in zip(numbered(3), copies, strict=False) for _ in range(count)]
    parts = folds(corpus, 3)
    assert all(part.held_out and len(part.held_out) + len(part.train) == len(corpus) for part in parts)
    assert sorted(text for part in parts for text in part.held_out) == sorted(corpus)


@pytest.mark.parametrize(("tagged", "needs"), [(300, ["upos"]), (5, [])])
def test_whether_a_parser_needs_upos_does_not_depend_on_the_order(tagged, needs):
    parts = [trees("we/2:nsubj left/0:root") * 110, trees("we/PRON/2:nsubj left/VERB/0:root") * tagged]
    for order in (parts, parts[::-1]):
        cli("train", write("in", "".join(order)), "-r", "none.yaml", *COPYING, "-o", "m", "--force")
        assert tt.load_rules("m/view-1").settings.needs == needs


def test_every_test_file_is_checked_before_any_training():
    arguments = ["--train", TRAIN, "--test", TRAIN, "test", "-r", "none.yaml", *COPYING, "-o", "r"]
    error = cli("experiment", *arguments, status=2).err
    assert "UPOS" in error
    assert "training a parser" not in error


def test_every_view_is_checked_before_any_training():
    write("tree.yaml", "rules: [{type: collapse, match: {deprel: fixed}}]")
    views = ["--view", "none.yaml", "--view", "tree.yaml"]
    assert "training a parser" not in cli("train", TRAIN, *views, *COPYING, "-j", 1, "-o", "m", status=2).err
