"""Small inputs of kinds that broke other tools, and real treebanks, under the reference rules."""

import pytest
from helpers import (
    CASES,
    REFERENCE,
    SHARED,
    arcs,
    chain_parser,
    cli,
    column,
    forms,
    needs_shared,
    read,
    treebank,
    ud_errors,
)

import treetransform as tt

RULES = tt.load_rules(REFERENCE)
TREEBANKS = sorted(SHARED.glob("treebanks/*.gz"))


def applied(name, **way):
    return RULES.apply(read(CASES / name), **way)[0]


@pytest.mark.parametrize("way", [[], ["--blind"]])
@pytest.mark.parametrize(
    "path", [*sorted(CASES.glob("*.conll*")), *sorted(SHARED.glob("format-tests/valid/*"))], ids=str
)
def test_files_come_back_byte_for_byte(path, way):
    cli("apply", path, "-r", REFERENCE, "-o", "out", *way)
    assert cli("restore", "out").out == read(path)


@pytest.mark.parametrize("name", ["windows", "no-final-newline", "extra-blank-lines"])
def test_saving_habits_do_not_change_the_output(name):
    assert applied(f"{name}.conllu") == applied("clean.conllu")


def test_unparsed_text_is_like_a_treebank_read_blind():
    assert applied("unparsed.conllu") == applied("clean.conllu", blind=True)


def test_a_column_of_conllu_plus_follows_its_word():
    output = applied("plus.conllup")
    assert output.startswith(
        "# global.columns = ID FORM UPOS HEAD DEPREL MISC SPEECH:SPEAKER\n# sent_id = a\n# text = Jan left\n"
        "1\tJan\tPROPN\t2\tnsubj\t_\tA\n2\tleft\tVERB\t0\troot\t_\tA\n\n"
    )


def test_comments_and_misc_stay_as_they_are():
    output = applied("comments-and-misc.conllu")
    assert output.startswith("# checked twice\n#no space after the hash\n# note = first\n# note = second\n")
    assert column(output, 9) == ["SpaceAfter=No|Gloss=she=here", "Gloss=,", "_"]


def test_odd_forms_are_forms():
    assert column(applied("odd-forms.conllu"), 1) == ["type", "_", "#", "5", "a\u2028b", "<b>&amp;"]


def test_no_range_line_outlives_its_words():
    output = applied("half-a-token-removed.conllu")
    assert [sentence.meta("text") for sentence in tt.read(output)] == ["we were late", ", Jan 's not"]
    assert not ud_errors(output)


def test_pieces_have_connected_deps():
    output = applied("empty-nodes.conllu")
    assert column(output, 8) == ["0:root", "1:obj", "2:punct", "0:root", "2:orphan"]
    assert "0.1\tI\tI\tPRON\t_\t_\t_\t_\t1:nsubj\t_" in output
    assert not ud_errors(output)


def test_a_clause_inside_a_clause():
    output = applied("clause-inside-a-clause.conllu")
    assert forms(output) == ["the bus driver left", "I think"]
    assert output.count("newdoc") == 1
    assert "Entity=" not in output


def test_a_sentence_is_never_emptied():
    assert forms(applied("only-fillers.conllu")) == ["uh"]
    assert forms(applied("only-fillers.conllu", blind=True)) == ["uh um"]


@needs_shared
@pytest.mark.parametrize("path", TREEBANKS, ids=lambda path: path.name)
def test_real_treebanks(path):
    text = read(path)
    output, log = RULES.apply(text)
    blind, blind_log = RULES.apply(text, blind=True)
    assert tt.restore(output, log) == text
    assert tt.restore(blind, blind_log) == text
    assert arcs(tt.restore(output, RULES.apply(text, oracle=True)[1])) == arcs(text)


@needs_shared
@pytest.mark.parametrize("path", [path for path in TREEBANKS if "conllu" in path.name], ids=lambda path: path.name)
def test_real_treebanks_stay_valid(path):
    text = "".join(sentence + "\n\n" for sentence in read(path).split("\n\n")[:-1][:400])  # The validator is slow.
    blind, log = RULES.apply(text, blind=True)
    assert not ud_errors(RULES.apply(text)[0])
    assert not ud_errors(tt.restore(chain_parser(blind), log))


@needs_shared
def test_the_counts_and_the_log_on_english_ewt():
    text = treebank("en_ewt-train")
    _, log = RULES.apply(text)
    assert (log.summary.totals["sentences_written"], log.summary.totals["words_written"]) == (14_096, 202_825)
    assert len(log.data) < 0.2 * len(text.encode())
