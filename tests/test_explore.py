"""show, find, stats and check."""

import os
import subprocess
from html.parser import HTMLParser

import pytest
from helpers import CASES, EXAMPLES, PROGRAM, REFERENCE, cli, column, forms, read, trees, write

import treetransform as tt
from treetransform.cli import COMMANDS

TRAIN = EXAMPLES / "train.conllu"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)


def test_before_and_after():
    assert cli("show", CASES / "clean.conllu", "-r", REFERENCE, "--limit", 1).out == (
        "# a  (names, disfluencies)\n"
        "before:\n"
        "╭─── 1 uh  INTJ  discourse:3  [removed]\n"
        "├─── 2 Mira  PROPN  nsubj:3  Mira  [substituted]\n"
        "┴─── 3 left  VERB  root:0\n"
        "after:\n"
        "╭─── 1 Jan  PROPN  nsubj:2  Jan  [substituted]\n"
        "┴─── 2 left  VERB  root:0\n\n"
    )
    assert "after names:" in cli("show", CASES / "clean.conllu", "-r", REFERENCE, "--steps").out


def test_only_changed_sentences_are_shown():
    shown = tt.load_rules("speech/no-discourse").show(CASES / "clean.conllu")
    assert [card.name for card in shown] == ["a"]
    assert "<svg" in shown._repr_html_()
    assert "<svg" in next(tt.read(TRAIN))._repr_html_()


def test_a_page_has_every_mark_and_loads_nothing():
    cli("show", TRAIN, "-r", EXAMPLES / "rules.yaml", "--html", "page.html")
    page = Page(read("page.html"))
    assert {"removed", "folded", "substituted", "moved"} <= {keys["class"] for tag, keys in page.tags if tag == "g"}
    assert sum(tag == "option" for tag, _ in page.tags) == 8
    assert not any({"src", "href"} & keys.keys() for _, keys in page.tags)


def test_treebank_text_stays_text():
    write("in", "# sent_id = <i>\x1b[2J\n" + trees("<b>&amp;/0:root \x1b]0;x\x07[red]/1:<u>"))
    cli("show", "in", "--html", "page.html")
    page = Page(read("page.html"))
    assert "<b>&amp;" in page.texts
    assert not {"b", "i", "u"} & {tag for tag, _ in page.tags}
    assert "\\x1b]0;x\\x07[red]" in cli("show", "in").out
    assert "\x1b" not in cli("show", "in").out


@pytest.mark.parametrize(("more", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour(more, coloured):
    environment = {key: value for key, value in os.environ.items() if key != "NO_COLOR"} | {
        "FORCE_COLOR": "1",
        "TERM": "xterm",
    }
    shown = subprocess.run([*PROGRAM, "show", CASES / "clean.conllu"], env=environment | more, capture_output=True)
    assert (b"\x1b[" in shown.stdout, b"Mira" in shown.stdout) == (coloured, True)


def test_find():
    assert forms(cli("find", TRAIN, "{deprel: reparandum}", "--length", "-5").out) == [
        "we we booked two rooms",
        "she wa- wanted a seat",
    ]
    assert cli("find", TRAIN, "{lower: uh}", "--format", "count").out == "4 sentences, 25 words, 4 matches\n"
    assert forms(cli("find", TRAIN, "--order", "osv").out) == ["I lost my card what should I do"]
    assert "[matched]" in cli("find", TRAIN, "{lower: uh}", "--format", "trees").out
    assert cli("find", CASES / "plus.conllup", "{form: we}").out.startswith("# global.columns")


def test_find_a_sample_or_a_mean_length():
    first, again, other = (cli("find", TRAIN, "--sample", 5, "--seed", seed).out for seed in (1, 1, 2))
    assert first == again != other
    assert len(forms(first)) == 5
    short = cli("find", TRAIN, "--mean-length", 5).out
    assert len(column(short, 0)) / len(forms(short)) == pytest.approx(5, abs=0.1)


def test_find_where_parses_agree():
    a = write("a", trees("x/0:root y/1:obj | p/0:root q/1:obj | m/0:root n/1:obj"))
    b = write("b", trees("x/0:root y/1:obj | p/0:root q/1:obl | m/0:root n/1:obj"))
    c = write("c", trees("x/0:root y/1:obj | p/0:root q/1:obl | m/2:nsubj n/0:root"))
    assert forms(cli("find", a, "--agree", b).out) == ["x y", "m n"]
    assert forms(cli("find", a, "--agree", b, "--disagree", c).out) == ["m n"]


def test_stats():
    a = write("a", trees("big/4:amod we/3:nsubj have/0:root house/3:obj ?/3:punct | go/0:root"))
    report = cli("stats", a, write("b", trees("we left")), "--json").json
    keys = ("sentences", "words", "mean_arc_length", "crossing_arcs", "questions_percent")
    assert [report["a"][key] for key in keys] == [2, 6, 1.75, 1, 50]
    assert (report["a"]["orders_percent"]["SVO"], report["a"]["precedes_head_percent"]["obj"]) == (100, 0)
    assert report["b"]["unseen_forms_percent"] == 50
    assert "unseen forms" in cli("stats", "a", "b").out


def test_check_lists_every_malformed_sentence():
    write("in", trees("a/2:dep b/1:dep | fine/0:root | a/0:root b/0:root | a/5:dep"))
    problems = cli("check", "in", "--json", status=1).json["problems"]
    assert [problem.split(": ")[0] for problem in problems] == ["in:1", "in:7", "in:9"]


def test_check_measures_inverses_and_finds_inconsistencies():
    write(
        "in",
        trees("je/0:Pred líto/1:Pnom | je/0:Pred líto/1:Pnom | je/0:Pred líto/1:Adv | a/2:Sb_Ap ,/0:Apos b/2:AtrAdv"),
    )
    report = cli("check", "in", "-r", "prague/labels", "--json").json
    assert [(row["changed"], row["brought_back"]) for row in report["inverses"][:2]] == [(1, 0), (1, 1)]
    assert report["inconsistent"][0]["labels"]["Adv"] == {"count": 1, "first": "sentence 3"}
    assert "round trip through the rules: exact" in cli("check", "in", "-r", "prague/labels").out


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_an_example(name):
    assert f"example:\n  treetransform {name} " in cli(name, "--help").out


def test_version_and_wrong_usage():
    assert cli("--version").out == f"treetransform {tt.__version__}\n"
    assert "Did you mean 'apply'?" in cli("aply", status=2).err
    assert "missing: No such file" in cli("stats", "missing", status=2).err


def test_shell_completion():
    line = "treetransform apply x --bl"
    environment = {
        "_ARGCOMPLETE": "1",
        "COMP_LINE": line,
        "COMP_POINT": str(len(line)),
        "_ARGCOMPLETE_STDOUT_FILENAME": "said",
    }
    subprocess.run(PROGRAM, env=os.environ | environment, check=True)
    assert read("said").strip() == "--blind"
