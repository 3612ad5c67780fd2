"""Files as people save them, bad ones, and faults on the way. Nothing may be lost or garbled."""

import gzip
import io
import json
import os
import re
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from threading import Thread

import pytest
from helpers import CASES, EXAMPLES, PROGRAM, REFERENCE, SHARED, arcs, cli, needs_shared, read, rules, trees, write

import treetransform as tt
from treetransform import limits
from treetransform.edits.log import End, LogWriter

CLEAN = read(CASES / "clean.conllu")
LARGE = read(EXAMPLES / "train.conllu") * 60
RULES = tt.load_rules(REFERENCE)
APPLY = ["apply", "in.conllu", "-r", str(REFERENCE)]
ORDINARY = {
    "concatenated with byte-order marks": "\ufeff" + CLEAN.replace("# sent_id = b", "\ufeff# sent_id = b"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 4),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "no blank line between sentences": CLEAN.replace("\n\n#", "\n#"),
    "a blank line after the comments": CLEAN.replace("left\n1", "left\n\n1"),
    "trailing spaces and tabs": CLEAN.replace("\n", " \t\n"),
    "empty cells": CLEAN.replace("\t_", "\t"),
    "spaces in cells": CLEAN.replace("\tPROPN\t", "\t PROPN \t"),
    "from a spreadsheet": "".join(line + "\t" * (9 - line.count("\t")) + "\r\n" for line in CLEAN.splitlines()),
}


@pytest.mark.parametrize("blind", [False, True])
@pytest.mark.parametrize("name", ORDINARY)
def test_ordinary_files(name, blind):
    output, log = RULES.apply(ORDINARY[name], blind=blind)
    assert output == RULES.apply(CLEAN, blind=blind)[0]
    assert tt.restore(output, log) == ORDINARY[name]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "\n \n",
        "\ufeff",
        re.sub("# sent_id.*\n", "", CLEAN),
        CLEAN.replace("= b", "= a"),
        "1\tgo\tgo\tv\tv\t_\t0\tPRED\n",
    ],
)
def test_unusual_files_come_back(text):
    assert tt.restore(*RULES.apply(text)) == text


def test_the_projective_heads_of_conll_x_are_renumbered():
    text = "1\tuh\t_\tX\t_\t_\t2\tdiscourse\t2\tdep\n2\tgo\t_\tX\t_\t_\t0\troot\t0\troot\n"
    text += "3\ton\t_\tX\t_\t_\t2\tdep\t2\tdep\n\n"
    assert RULES.apply(text)[0].endswith("2\ton\t_\tX\t_\t_\t1\tdep\t1\tdep\n\n")


@pytest.mark.parametrize("encoding", ["utf-16", "cp1250", "utf-16-be"])
def test_another_encoding_is_named_and_can_be_read(encoding):
    data = CLEAN.replace("left", "šel").encode(encoding)
    write("in.conllu", data)
    assert re.search(r"in.conllu:\d+: .*--encoding", cli(*APPLY, "-o", "out", status=1).err)
    cli(*APPLY, "-o", "out", "--encoding", encoding)
    cli("restore", "out", "-o", "back")
    assert "šel" in read("out")
    assert Path("back").read_bytes() == data


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("3\twe\twe\tPRON\t_\t_\t4\tnsubj\t_\t_", "3 we we PRON _ _ 4 nsubj _ _", r":11 \(sent_id b\): .*by spaces"),
        ("\t2\tparataxis", "\t3\tparataxis", r":11 \(sent_id b\): word 3 lies on a cycle"),
        ("\t2\tparataxis", "\t9\tparataxis", r":12 \(sent_id b\): .*out of range"),
        ("\t2\tparataxis", "\t_\tparataxis", r":12 \(sent_id b\): word 4 has no head"),
        ("4\tstayed", "5\tstayed", r":12 \(sent_id b\): ID '5'"),
        ("\tparataxis\t_\t_", "\tparataxis", r":12 \(sent_id b\): expected 10 .* found 8"),
    ],
)
def test_a_bad_sentence_is_named_and_nothing_is_written(old, new, message):
    write("in.conllu", CLEAN.replace(old, new))
    assert re.search("in.conllu" + message, cli(*APPLY, "-o", "out", status=1).err)
    assert os.listdir() == ["in.conllu"]


def test_lines_are_counted_across_batches_and_untidy_sentences():
    text = LARGE.replace("\n\n", "\r\n\r\n\r\n") + "\n1\tbad\n"
    write("in.conllu", text)
    assert f"in.conllu:{text.count(chr(10))}: expected 10" in cli(*APPLY, "-o", "out", "-j", 2, status=1).err


@needs_shared
@pytest.mark.parametrize("path", sorted(SHARED.glob("format-tests/invalid-level1/*")), ids=lambda path: path.name)
def test_invalid_files_are_restored_or_refused_with_their_line(path):
    try:
        assert tt.restore(*RULES.apply(path)) == read(path)
    except tt.DataError as error:
        assert re.match(rf"{re.escape(str(path))}:\d+", str(error))


@pytest.mark.parametrize("suffix", [".gz", ".xz", ".bz2"])
def test_compressed_files(suffix):
    write("in.conllu", CLEAN)
    cli(*APPLY, "-o", f"out{suffix}", "--log", f"log{suffix}")
    assert b"sent_id = a\n# text = Jan left" not in Path(f"out{suffix}").read_bytes()
    assert cli("restore", f"out{suffix}", "--log", f"log{suffix}").out == CLEAN
    write(f"out{suffix}", Path(f"out{suffix}").read_bytes()[:-20])
    assert "cannot be unpacked" in cli("restore", f"out{suffix}", "--log", f"log{suffix}", status=1).err


@pytest.mark.parametrize("spelling", ["in.conllu", "./sub/../in.conllu", "link", "hard"])
def test_no_command_overwrites_its_input(spelling):
    write("in.conllu", CLEAN)
    os.mkdir("sub")
    os.symlink("in.conllu", "link")
    os.link("in.conllu", "hard")
    cli(*APPLY, "-o", "out")
    for command in (
        [*APPLY, "-o"],
        [*APPLY, "--force", "-o", "other", "--log"],
        ["restore", "in.conllu", "--log", "out.log.jsonl", "-o"],
        ["run", "in.conllu", "-r", REFERENCE, "--parser", "cat", "-o"],
        ["vote", "in.conllu", "in.conllu", "-o"],
        ["find", "in.conllu", "-o"],
        ["lm", "in.conllu", "-o"],
        ["show", "in.conllu", "--html"],
    ):
        assert "would overwrite the input" in cli(*command, spelling, status=2).err
    assert read("in.conllu") == CLEAN


def test_the_log_of_a_renamed_output_is_kept():
    write("in.conllu", CLEAN)
    cli(*APPLY, "-o", "out")
    os.rename("out", "renamed")
    assert "--force" in cli(*APPLY, "-o", "out", "--blind", status=2).err
    assert cli("restore", "renamed", "--log", "out.log.jsonl").out == CLEAN


def test_other_ways_to_overwrite_an_input():
    with pytest.raises(tt.UsageError, match="force"):
        RULES.apply(write("in.conllu", CLEAN))[1].save("in.conllu")
    cli("find", "in.conllu", "{form: {file: words}}", "-o", write("words", "we"), status=2)
    assert (read("in.conllu"), read("words")) == (CLEAN, "we")


def test_the_log_of_another_output_is_kept():
    write("in.conllu", CLEAN)
    cli(*APPLY, "-o", "a", "--log", "log")
    cli(*APPLY, "-o", "a", "--log", "log", "--blind")
    assert "--force" in cli(*APPLY, "-o", "b", "--log", "log", status=2).err
    assert cli("restore", "a", "--log", "log").out == CLEAN
    cli(*APPLY, "-o", "b", "--log", "log", "--force")
    assert cli("restore", "b", "--log", "log").out == CLEAN


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda log: log[: log.rindex('{"end"')], "cut off"),
        (lambda log: log[:-30], "cut off"),
        (lambda log: log.replace("Mira", "Mona"), "edited"),
        (lambda log: log.replace('"end":2', '"end":1'), "edited"),
        (lambda log: log.replace('_log":2', '_log":3'), "Upgrade"),
        (lambda log: "", "not the header"),
        (lambda log: RULES.apply(LARGE)[1].data.decode(), "another file"),
    ],
)
def test_a_bad_log_is_refused_before_anything_is_written(damage, message):
    write("in.conllu", CLEAN)
    cli(*APPLY, "-o", "out")
    result = cli("restore", "out", "--log", write("bad", damage(read("out.log.jsonl"))), status=1)
    assert message in result.err
    assert result.out == ""


def test_an_output_and_its_log_may_pass_through_windows():
    write("in.conllu", CLEAN)
    cli(*APPLY, "-o", "out")
    for name in ("out", "out.log.jsonl"):
        write(name, "\ufeff" + read(name).replace("\n", "\r\n"))
    assert cli("restore", "out").out == CLEAN


def start_and_wait_for_output(*arguments):
    """The input is a pipe that stays open, so the command is certainly under way."""
    process = subprocess.Popen(
        [*PROGRAM, "apply", "-", "-r", REFERENCE, *arguments],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job ignores it.
    )
    process.stdin.write(LARGE.encode() * 4)
    process.stdin.flush()
    while not any(path.stat().st_size for path in Path().glob(".out.*.partial")):
        assert process.poll() is None
        time.sleep(0.02)
    return process


def children_of(process):
    for name in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError):  # Other processes come and go.
            if Path("/proc", name, "stat").read_text().rpartition(")")[2].split()[1] == str(process.pid):
                yield int(name)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interruption_leaves_old_files_intact(number):
    write("out", "old")
    write("out.log.jsonl", "old log")
    process = start_and_wait_for_output("-o", "out", "-j", "2")
    process.send_signal(number)
    assert b"Traceback" not in process.stderr.read()  # This ends only when the workers have gone too.
    assert process.wait() != 0
    assert (read("out"), read("out.log.jsonl")) == ("old", "old log")
    assert number == signal.SIGKILL or len(os.listdir()) == 2


@pytest.mark.skipif(not os.path.isdir("/proc"), reason="finds the workers through /proc")
def test_a_crashed_worker():
    process = start_and_wait_for_output("-o", "out", "-j", "2")
    os.kill(min(children_of(process)), signal.SIGKILL)
    assert b"a worker process died" in process.communicate(LARGE.encode() * 4)[1]
    assert (process.returncode, os.listdir()) == (1, [])


def limited(arguments, **caps):
    import resource

    def cap():
        for name, value in caps.items():
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (value, value))

    return subprocess.run([*PROGRAM, *arguments], preexec_fn=cap, capture_output=True, text=True)


def test_a_full_disk():
    write("in.conllu", LARGE)
    write("out", "old")
    result = limited([*APPLY, "-o", "out"], FSIZE=50_000)
    assert (result.returncode, result.stderr) == (1, "treetransform: error: File too large.\n")
    assert (sorted(os.listdir()), read("out")) == (["in.conllu", "out"], "old")


@pytest.mark.parametrize("kind", ["words", "line", "endless"])
def test_past_a_limit_the_refusal_is_quick_and_small(kind):
    row = "{}\t{}\t_\t_\t_\t_\t0\troot\t_\t_\n"
    if kind == "words":
        text = "".join(row.format(number + 1, "a") for number in range(limits.WORDS_IN_SENTENCE + 1))
    else:
        text = row.format(1, "a" * (limits.BYTES_IN_LINE if kind == "line" else 4 * limits.BYTES_IN_SENTENCE))
    write("in.gz", gzip.compress(text.encode(), 1))
    result = limited(["apply", "in.gz", "-r", str(REFERENCE), "-o", "out"], AS=600 << 20, CPU=30)
    assert (result.returncode, "over the limit" in result.stderr) == (1, True), result.stderr


def test_copies_are_limited():
    with pytest.raises(tt.RuleError, match="<= 1000"):
        rules({"type": "scramble", "keep": 10**9})


def test_a_sentence_of_twenty_thousand_words_needs_no_recursion():
    text = trees(" ".join(f"w/VERB/{n}:{'parataxis' if n % 7 else 'obj'}/lemma=w" for n in range(20_000)))
    ruleset = tt.load_rules("ud/function-heads", "ud/projectivize", "ud/mirror", REFERENCE)
    assert arcs(tt.restore(ruleset.apply(text)[0], ruleset.apply(text, oracle=True)[1])) == arcs(text)


def test_pipes_links_and_devices():
    write("in.conllu", CLEAN)
    expected = RULES.apply(CLEAN)[0]
    os.symlink(write("real", "old"), "link")
    os.chmod("real", 0o600)
    cli(*APPLY, "-o", "link")
    assert (os.path.islink("link"), read("real"), os.stat("real").st_mode & 0o777) == (True, expected, 0o600)
    os.mkfifo("pipe")
    received = []
    reader = Thread(target=lambda: received.append(read("pipe")))
    reader.start()
    cli(*APPLY, "-o", "pipe", "--log", "log")
    reader.join()
    assert received == [expected]
    restored = subprocess.run(
        [*PROGRAM, "restore", "-", "--log", "log", "-o", "/dev/stdout"], input=expected.encode(), capture_output=True
    )
    assert restored.stdout == CLEAN.encode()


@pytest.mark.parametrize("arguments", [[*APPLY, "--log", "log"], ["show", "in.conllu"], ["find", "in.conllu"]])
def test_a_closed_pipe_ends_quietly(arguments):
    write("in.conllu", LARGE)
    process = subprocess.Popen([*PROGRAM, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.readline()
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 0)
    assert os.listdir() == ["in.conllu"]


def test_a_blank_line_too_many_and_one_too_few_do_not_cancel_out():
    sentence = trees("go/VERB/0:root")
    text = "# note\n\n" + sentence[:-1] + sentence
    output, log = RULES.apply(text)
    assert output == "# note\n" + sentence * 2
    assert tt.restore(output, log) == text


@pytest.mark.parametrize(
    "record", [b'{"count":0}', b'{"count":9,"whole":"\xff"}', b'{"cells":[["9",1,"x"]]}', b"[" * 9999]
)
def test_a_wrong_record_under_a_fitting_digest(record):
    output, log = RULES.apply(CLEAN)
    resealed = io.BytesIO()
    LogWriter(resealed, log.data.splitlines(keepends=True)[0] + record + b"\n").close(End(1, "", ""))
    with pytest.raises(tt.DataError):
        tt.restore(output, tt.Log(resealed.getvalue()))


def test_a_comment_among_words_is_no_word_in_a_file_without_ids():
    with pytest.raises(tt.DataError, match="input:3: a comment stands among the words"):
        rules().apply("# global.columns = FORM UPOS\ngo\tVERB\n# a\tnote\n\n")


def test_the_log_is_json_lines():
    header, *records, end = map(json.loads, RULES.apply(CLEAN)[1].data.splitlines())
    assert (header["treetransform_log"], len(records), end["end"]) == (2, 2, 2)
