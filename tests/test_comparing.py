"""`diff` and `find --by`."""

from pathlib import Path

import pytest
from helpers import cli, read, trees, write
from hypothesis import given
from hypothesis import strategies as st

import treetransform as tt
from treetransform.testing import as_saved, treebanks


def named(**notations):
    return "".join(f"# sent_id = {name}\n{trees(notation)}" for name, notation in notations.items())


OLD = named(a="we/2:nsubj left/0:root", b="cannot/2:aux go/0:root", c="gone/0:root", d="uh/2:dep yes/0:root")
NEW = named(a="we/2:obj left/VERB/0:root", e="<b>/0:root", b="can/3:aux not/3:advmod go/0:root", d="yes/0:root")


def fates(old, new, **options):
    return {difference.name: " ".join(difference.fates) for difference in tt.diff(old, new, **options)}


def test_each_kind_of_change():
    assert fates(OLD, NEW) == {"a": "changed", "e": "added", "b": "retokenised", "c": "dropped", "d": "reworded"}
    assert tt.diff(OLD, NEW).counts["changes"] == {"DEPREL": 1, "UPOS": 1, "word dropped": 2, "word added": 2}


def test_the_terminal_the_page_and_json():
    files = write("old", OLD), write("new", NEW)
    out = cli("diff", *files, "--limit", 1).out
    assert "1 we: DEPREL nsubj -> obj" in out
    assert out.count("before:") == 1
    assert out.endswith(cli("diff", *files, "--counts").out)
    assert cli("diff", *files, "--json").json["sentences"]["retokenised"] == 1
    cli("diff", *files, "--html", "page")
    assert "&lt;b&gt;" in read("page")
    assert "<b>" not in read("page")
    assert "overwrite" in cli("diff", *files, "--html", "new", status=2).err
    assert "\x1b" not in cli("diff", "old", write("new", NEW.replace("obj", "\x1b[2J"))).out


def test_sentences_without_names_or_with_new_ones_pair_by_text():
    old, new = trees("yes | we left | yes | so it goes | a | b"), trees("we left | yes | so it gose | b | a")
    assert sorted(fates(old, new).values()) == ["dropped", "moved", "reworded"]
    assert fates(old, new)["sentence 1"] == "dropped"
    old, new = named(s1="we left", s2="go"), named(s1="hello", s2="we left", s3="go")
    assert tt.diff(old, new).counts["changes"] == {"comment changed": 2}
    assert fates(old, new, align="sent_id") == {"s1": "reworded", "s2": "reworded", "s3": "added"}


@given(treebanks(), treebanks(), st.data())
def test_every_sentence_is_accounted_for(old, new, data):
    assert not tt.diff(old, data.draw(as_saved(old)))
    found = tt.diff(old, new)
    assert bool(found) == (old != new)
    for text, side in ((old, "before"), (new, "after")):
        shown = sum(getattr(difference, side) is not None for difference in found)
        assert shown + found.counts["sentences"]["same"] == len(list(tt.read(text)))


PATTERN = "{deprel: [nsubj, obj], parent: {name: verb}}"


def test_counts_over_several_files():
    write("old", OLD)
    write("new", NEW.replace("left", "=left") + OLD)
    count = ["find", "old", "new", PATTERN, "--by", "verb.form", "deprel"]
    assert cli(*count, "--format", "csv").out == "verb.form,deprel,old,new,count\nleft,nsubj,1,1,2\n'=left,obj,0,1,1\n"
    assert cli(*count).out.split("\n")[1].split() == ["left", "nsubj", "1", "1", "2"]
    assert cli(*count, "--json").json == tt.count([Path("old"), Path("new")], PATTERN, by=["verb.form", "deprel"])
    assert cli("find", "old", "new", "--by", "upos", "--json").json[0]["files"] == {"old": 7, "new": 13}
    assert tt.count(OLD, PATTERN, by="meta.sent_id") == [{"meta.sent_id": "a", "count": 1}]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([PATTERN, "--by", "verbs.lemma"], "Did you mean 'verb'"),
        (["--by", "lema"], "Did you mean 'lemma'"),
        (["missing", "--by", "lemma"], "missing: No such file"),
        (["old", PATTERN], "need --by"),
        (["--format", "csv"], "--by"),
        (["--by", "upos", "-o", "old"], "overwrite"),
    ],
)
def test_what_find_refuses(arguments, cause):
    assert cause in cli("find", write("old", OLD), *arguments, status=2).err
