"""`vote` and `find` from Python."""

import conllu
import pytest
from helpers import EXAMPLES, arcs, cli, forms, trees, write

import treetransform as tt
from treetransform.api.selecting import find, vote

TRAIN = EXAMPLES / "train.conllu"
A = trees("x/0:root y/1:obj | p/0:root q/1:obj | m/0:root n/1:obj")
B = trees("x/0:root y/1:obj | p/0:root q/1:obl | m/0:root n/1:obj")
C = trees("x/0:root y/1:obj | p/0:root q/1:obl | m/2:nsubj n/0:root")


def test_a_vote_is_of_the_kind_of_the_first_parse():
    assert vote([A, B, C]) == vote([write("a", A), B, C]) == B
    assert vote(text.encode() for text in (A, B, C)) == B.encode()
    assert vote([conllu.parse(A), B, C]) == conllu.parse(B)
    assert "".join(sentence.to_conllu() for sentence in vote([tt.read(A), tt.read(B), C])) == B
    assert vote([conllu.parse(text)[1] for text in (A, B, C)]) == conllu.parse(B)[1]


def test_a_vote_may_keep_several_roots():
    assert arcs(vote([trees("go/0:Pred ./0:AuxK")] * 2, several_roots=True)) == ["0:Pred 0:AuxK"]


def test_a_vote_says_what_is_wrong():
    for wrong in (A, [], conllu.parse(A)[0]):
        with pytest.raises(tt.UsageError, match="parses"):
            vote(wrong)
    with pytest.raises(tt.DataError, match=r"parses\[1\] ends before parses\[0\]:10"):
        vote([A + A, B])


@pytest.mark.parametrize(
    ("conditions", "arguments"),
    [
        ({"pattern": "{deprel: reparandum}", "length": "-5"}, ["{deprel: reparandum}", "--length", "-5"]),
        (
            {"pattern": {"upos": ("NOUN", "PRON"), "parent": {"after": "word"}}},
            ["{upos: [NOUN, PRON], parent: {after: word}}"],
        ),
        ({"length": 5}, ["--length", 5]),
        ({"length": (5, 6)}, ["--length", "5-6"]),
        ({"length": range(5, 7)}, ["--length", "5-6"]),
        ({"order": "osv"}, ["--order", "OSV"]),
        ({"order": ["OSV", "SVO"]}, ["--order", "OSV", "SVO"]),
        (
            {"mean_length": 5, "sample": 9, "limit": 4, "seed": 2},
            ["--mean-length=5", "--sample=9", "--limit=4", "--seed=2"],
        ),
    ],
)
def test_find_gives_what_the_command_gives(conditions, arguments):
    assert find(TRAIN, **conditions) == cli("find", TRAIN, *arguments).out != ""


def test_find_where_parses_agree():
    assert forms(find(A, agree=B)) == ["x y", "m n"]
    assert forms(find(A, agree=[conllu.parse(B)], disagree=[write("c", C)])) == ["m n"]


def test_what_is_found_is_of_the_kind_that_was_given():
    assert find(conllu.parse(A), {"form": "q"}) == conllu.parse(A)[1:2]
    assert [sentence.forms() for sentence in find(tt.read(A), {"form": "q"})] == [["p", "q"]]
    assert find(A.encode(), {"form": "z"}) == b""
    assert find(conllu.parse(A)[0], {"form": "z"}) == []


def test_a_dict_may_hold_numbers_and_word_lists():
    text = trees("7 | no | x")
    assert forms(find(text, {"form": [7, "no"]})) == ["7", "no"]
    assert forms(find(text, {"form": {"file": str(write("words", "x\n"))}})) == ["x"]


@pytest.mark.parametrize(
    "conditions",
    [
        {"pattern": {"upso": "X"}},
        {"pattern": {"form": object()}},
        {"length": "a-b"},
        {"length": (1, 2, 3)},
        {"order": "SVV"},
        {"mean_length": float("nan")},
        {"sample": 0},
        {"limit": -1},
    ],
)
def test_wrong_conditions_are_refused(conditions):
    with pytest.raises(tt.UsageError):
        find(A, **conditions)
