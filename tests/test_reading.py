"""Files that are nearly CoNLL-U: read, or refused with the cause."""

import pytest
from helpers import CASES, FAULTS, arcs, chain_parser, forms, read, rules, trees

import treetransform as tt

CLEAN = read(CASES / "clean.conllu")
RULES = rules({"type": "remove", "match": {"form": ["uh", "Mira"]}})


@pytest.mark.parametrize("blind", [False, True])
@pytest.mark.parametrize(
    "text", [CLEAN.replace("\n2\t", "\n# a note\n2\t", 1), CLEAN[:-1] + "# a note\n\n", CLEAN + "# a note\n"]
)
def test_a_comment_where_the_format_has_none(text, blind):
    output, log = RULES.apply(text, blind=blind)
    assert forms(output) == forms(RULES.apply(CLEAN)[0])
    assert tt.restore(output, log) == text
    if blind:
        assert "# a note\n1\t" in tt.restore(chain_parser(output), log)


def test_a_comment_at_the_end_of_a_large_file():
    text = CLEAN * 2000 + "# a note\n\n# and another\n\n"
    assert tt.restore(*RULES.apply(text)) == text


def test_an_error_after_a_stray_comment_has_its_own_line():
    with pytest.raises(tt.DataError, match="input:3: ID '3'"):
        RULES.apply(trees("a")[:-1] + "# a note\n" + trees("b").replace("1", "3"))


@pytest.mark.parametrize("text", [read(FAULTS / "two-heads.conllu"), trees("a")[:-1] + trees("a b")])
def test_a_repeated_first_word_is_refused(text):
    with pytest.raises(tt.DataError, match="input:2: ID '1' cannot stand here"):
        RULES.apply(text)


@pytest.mark.parametrize(
    ("name", "format_name", "more"),
    [
        ("conll09.conll", "CoNLL 2009", "1\tyes\tyes\tyes\tUH\tUH\t_\t_\t0\t0\tROOT\tROOT\t_\t_\n\n"),
        ("corenlp7.conll", "CoreNLP", "1\tyes\tyes\tUH\tO\t0\tROOT\n\n"),
    ],
)
def test_another_format_is_named_with_the_line_that_reads_it(name, format_name, more):
    with pytest.raises(tt.DataError, match=format_name) as error:
        RULES.apply(FAULTS / name)
    text = str(error.value).splitlines()[-1] + "\n" + read(FAULTS / name) + more
    output, log = RULES.apply(text)
    assert (forms(output), arcs(output)) == (["left", "yes"], ["0:ROOT", "0:ROOT"])
    assert tt.restore(output, log) == text


@pytest.mark.parametrize(
    ("name", "message"),
    [("text-line-break.conllu", ":3 .*comment above runs on"), ("partial.conllu", ":2 .*word 1 has no head")],
)
def test_the_cause_is_named(name, message):
    with pytest.raises(tt.DataError, match=message):
        RULES.apply(FAULTS / name)
