"""A log goes with one file, and nothing that holds work is replaced or taken for finished."""

import os
import subprocess

import pytest
from helpers import CASES, EXAMPLES, PROGRAM, REFERENCE, chain_parser, cli, forms, read, rules, trees, write

import treetransform as tt

CLEAN = read(CASES / "clean.conllu")


def parse_keeping_comments(text):
    sentences = list(tt.read(text))
    for sentence in sentences:
        for number, word in enumerate(sentence.words):
            word[6:8] = str(number), "dep" if number else "root"
    return "".join(sentence.to_conllu() for sentence in sentences)


@pytest.mark.parametrize("order", [1, -1])
def test_the_log_of_other_rules_is_refused(order):
    ours, theirs = [rules(), tt.load_rules("ud/function-heads")][::order]
    output, log = ours.apply(CLEAN, blind=True)
    assert forms(tt.restore(parse_keeping_comments(output), log)) == forms(CLEAN)
    with pytest.raises(tt.DataError, match="other rules"):
        tt.restore(parse_keeping_comments(output), theirs.apply(CLEAN, blind=True)[1])


def test_the_log_of_a_file_with_other_sent_ids_is_refused():
    output, _ = rules().apply(CLEAN, blind=True)
    _, log = rules().apply(CLEAN.replace("sent_id = b", "sent_id = c"), blind=True)
    with pytest.raises(tt.DataError, match=r"\(sent_id b\): the log has sent_id c"):
        tt.restore(parse_keeping_comments(output), log)


def test_a_parser_may_write_comments_of_its_own():
    output, log = rules().apply(CLEAN, blind=True)
    assert tt.restore("# sent_id = 1\n" + chain_parser(output), log) == tt.restore(chain_parser(output), log)


def test_a_file_without_comments_gets_none():
    assert rules().apply(trees("a b"))[0] == trees("a b")


@pytest.mark.parametrize("log", [[], ["--log", "log"]])
def test_an_output_that_was_parsed_in_place_is_not_replaced(log):
    apply = ["apply", write("in", CLEAN), "-r", REFERENCE, "--blind", "-o", "out", *log]
    cli(*apply)
    cli(*apply)
    parsed = read(write("out", chain_parser(read("out"))))
    assert "--force" in cli(*apply, status=2).err
    assert read("out") == parsed
    cli(*apply, "--force")
    assert read("out") != parsed


def test_a_corrected_output_in_a_folder_is_not_replaced():
    apply = ["apply", write("a.conllu", CLEAN), write("b.conllu", CLEAN), "-r", REFERENCE, "-o", "out"]
    cli(*apply)
    write("out/b.conllu", read("out/b.conllu").replace("nsubj", "obj"))
    assert "out/b.conllu has been parsed or changed" in cli(*apply, status=2).err
    assert "\tobj\t" in read("out/b.conllu")


def folder_of(text):
    os.mkdir("corpus")
    write("corpus/a.conllu", text)
    return ["apply", "corpus", "-o", "out"]


def test_a_folder_is_done_again_without_its_tagger():
    apply = [*folder_of(CLEAN), "-r", write("none.yaml", "rules: []")]
    cli(*apply, "--tagger", "cat")
    assert "skipped" not in cli(*apply).err
    assert read("out/a.conllu") == CLEAN


def test_a_folder_is_done_again_after_its_plugin_changed():
    apply = [
        *PROGRAM,
        *folder_of(trees("go")),
        "-r",
        write("rules.yaml", "rules: [{type: mine}]"),
        "--plugin",
        "mine.py",
    ]
    for form in ("first", "the second"):
        write(
            "mine.py",
            "import treetransform as tt\n"
            "class Mine(tt.Rule, tag='mine'):\n"
            "    def edit(self, draft, words):\n"
            f"        draft.set(words[0], 1, {form!r})\n"
            "        return 1\n",
        )
        subprocess.run(apply, check=True)
        assert forms(read("out/a.conllu")) == [form]


def test_a_folder_is_done_again_after_its_language_model_changed():
    write("rules.yaml", "rules: [{type: scramble, match: {upos: VERB}, lm: lm.arpa, mode: replace}]")
    apply = [*folder_of(trees("a/3:nsubj b/3:obj c/VERB/0:root")), "-r", "rules.yaml"]
    for text in ("c a b", "c b a"):
        cli("lm", write("text", text), "-o", "lm.arpa")
        cli(*apply)
        assert forms(read("out/a.conllu")) == [text]
    assert "1 files skipped" in cli(*apply).err


def test_a_log_whose_pipe_closes_is_an_error():
    write("in", read(EXAMPLES / "train.conllu") * 200)
    arguments = ["apply", "in", "-r", REFERENCE, "-o", "out", "--log", "-"]
    process = subprocess.Popen([*PROGRAM, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    process.stdout.readline()
    process.stdout.close()
    assert process.stderr.read().splitlines() == [
        "treetransform: error: the pipe of the log was closed before the log was complete."
    ]
    assert (process.wait(), os.listdir()) == (1, ["in"])
