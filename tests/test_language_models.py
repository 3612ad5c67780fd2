"""What `lm` reads, and models that cannot be loaded."""

import gzip
import re
from pathlib import Path

import kenlm
import pytest
from helpers import cli, read, rules, trees, write

import treetransform as tt

FAULTS = Path(__file__).parent / "faults"
TEXT = "we left early\nthey left late\nwe stayed late\n"
TREEBANK = trees(TEXT.strip().replace("\n", " | "))


def lm(text):
    return cli("lm", write("corpus", text)).out


def test_sentence_markers_are_no_words():
    marked = read(FAULTS / "marked.txt")
    assert lm(marked) == lm(TEXT)
    assert lm(marked.replace("\n", " ")) == lm(TEXT)
    assert lm(TEXT + marked.replace("s>", "S>") + "<s> </s>\n<s>\n") == lm(TEXT * 2)


def test_a_marker_inside_a_line_is_a_word():
    assert "a _<s> b" in lm("a <s> b")


def test_unseen_words_do_not_get_the_score_of_a_word_of_the_corpus():
    write("capitals.arpa", lm("a <UNK> b\nc <UNK> b\n"))
    write("small.arpa", lm("a <unk> b\nc <unk> b\n"))
    assert kenlm.Model("capitals.arpa").score("a new b") == kenlm.Model("small.arpa").score("a new b")


def test_text_may_start_with_a_line_that_has_tabs():
    assert lm("1\tgo\thome\n" + TEXT) == lm("1 go home\n" + TEXT)


def test_a_treebank_need_not_have_ids():
    rows = "".join(line.replace(" ", "\tX\n") + "\tX\n\n" for line in TEXT.splitlines())
    assert lm("# global.columns = FORM UPOS\n" + rows) == lm(TEXT)


@pytest.mark.parametrize(
    "damaged", ["Loading the model\n" + TREEBANK, TEXT * 99 + TREEBANK, TREEBANK.replace("\t", " ")], ids=range(3)
)
def test_a_damaged_treebank_is_not_read_as_text(damaged):
    assert "corpus:1: " in cli("lm", write("corpus", damaged), status=1).err


def scramble_with(path):
    rules({"type": "scramble", "lm": str(path)}).apply(trees("a/3:nsubj b/3:obj c/VERB/0:root"))


def test_a_model_with_spaces_for_tabs_is_told_so():
    spaces = FAULTS / "spaces.arpa"
    packed = write("packed.arpa.gz", gzip.compress(spaces.read_bytes()))
    backoff = write("backoff.arpa", re.sub(r"(?m)^(-?[0-9.]+) ", "\\1\t", read(spaces)))
    for path in (spaces, packed, backoff):
        with pytest.raises(tt.RuleError, match=f"{path.name}:7: ARPA needs tabs"):
            scramble_with(path)


def test_a_compressed_file_that_is_no_model_goes_by_its_own_name():
    with pytest.raises(tt.RuleError, match=r"text\.gz is no ARPA"):
        scramble_with(write("text.gz", gzip.compress(TEXT.encode())))
