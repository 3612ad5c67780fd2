"""The commands take transcripts as they come."""

import shutil
import subprocess
from pathlib import Path

import pytest
from helpers import CHAIN, EXAMPLES, PROGRAM, ROOT, chain_parser, cli, column, forms, read, trees, write

import treetransform as tt

CALL = EXAMPLES / "call.vtt"
ENGLISH = ["-r", "speech/english"]
SAID = [
    "Um , I , I need a flight to Boston , uh , I mean , to Denver .",
    "Okay . [typing] Do you wa- want a window seat ?",
]
SAMPLES = sorted((ROOT / "tests/transcripts").iterdir())


def test_run_gives_a_tree_for_each_utterance_with_its_speaker_and_times():
    output = cli("run", CALL, *ENGLISH, "--parser", CHAIN, "--mark").out
    assert forms(output) == SAID
    first, second = tt.read(output)
    assert [first.meta(key) for key in ("sent_id", "speaker", "start", "end")] == ["1", "Caller", "1", "6"]
    assert " ".join(word.form for word in first if "Removed" not in word.misc) == "I need a flight to Denver ."
    assert [(word.form, word.misc["Removed"]) for word in second if "Removed" in word.misc] == [
        ("[typing]", "noises"),
        ("wa-", "fragments"),
    ]


def test_the_api_gives_what_the_commands_give():
    rules = tt.load_rules("speech/english")
    parse, utterances = rules.wrap(chain_parser), tt.read_transcript(CALL)
    assert column(parse(CALL), 6) == column(cli("run", CALL, *ENGLISH, "--parser", CHAIN).out, 6)
    assert parse(utterances) == parse(CALL)
    assert [fluent.text for fluent in rules.clean(utterances)] == [
        "I need a flight to Denver.",
        "Okay. Do you want a window seat?",
    ]
    assert forms(rules.apply(CALL)[0]) == forms(cli("apply", CALL, *ENGLISH, "--log", "log").out)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_apply_and_restore_give_the_words_of_any_format(sample):
    cli("apply", sample, *ENGLISH, "-o", "simple.conllu")
    texts = [sentence.meta("text") for sentence in tt.read(cli("restore", "simple.conllu").out)]
    assert texts == [utterance.text for utterance in tt.read_transcript(sample)]


def test_show_and_find_read_them():
    assert "english-corrections" in cli("show", CALL, *ENGLISH).out
    assert forms(cli("find", CALL, "{meta.speaker: Agent}").out) == SAID[1:]
    assert forms(cli("find", CALL, "{lower: okay}", "--sentences").out) == ["Okay ."]


def test_a_pipe_needs_the_name_of_its_format():
    def run(*flags):
        return subprocess.run([*PROGRAM, "clean", "-", *ENGLISH, *flags], input=CALL.read_bytes(), capture_output=True)

    assert b"--from vtt" in run().stderr
    assert run("--from", "vtt").stdout.decode() == cli("clean", CALL, *ENGLISH).out


def test_text_is_refused_for_a_file_with_markup():
    assert "--from vtt" in cli("run", CALL, "--text", *ENGLISH, "--parser", CHAIN, status=2).err


def test_folders():
    Path("calls").mkdir()
    shutil.copy(CALL, "calls")
    write("calls/said.json", '{"segments": [{"start": 0, "end": 1, "text": " Um, yes."}]}')
    write("calls/gold.conllu", trees("uh yes"))
    cli("clean", "calls", *ENGLISH, "-o", "fluent")
    assert sorted(path.name for path in Path("fluent").iterdir()) == ["call.vtt", "said.json.txt"]
    assert read("fluent/said.json.txt") == "Yes.\n"
    cli("apply", "calls", *ENGLISH, "--from", "vtt", "-o", "simple")
    cli("restore", "simple", "-o", "back")
    assert [path.name for path in Path("back").iterdir()] == ["call.vtt.conllu"]
    assert forms(read("back/call.vtt.conllu")) == SAID


def test_hidden_folders_are_passed_over():
    Path("calls/.ipynb_checkpoints").mkdir(parents=True)
    write("calls/a.txt", "um yes\n")
    write("calls/.ipynb_checkpoints/settings.json", "{}")
    cli("clean", "calls", *ENGLISH, "-o", "fluent")
    assert list(Path("fluent").rglob("*")) == [Path("fluent/a.txt")]
    assert "--from" in cli("run", "calls", *ENGLISH, "--parser", CHAIN, "-o", "parsed", status=2).err


def test_an_output_that_ends_in_a_slash_is_a_folder():
    cli("clean", write("a.txt", "um yes\n"), *ENGLISH, "-o", "fluent/")
    assert read("fluent/a.txt") == "yes\n"


def test_clean_keeps_the_encoding_or_says_why_it_cannot():
    options = [*ENGLISH, "--encoding", "latin-1", "-o", "fluent.txt"]
    cli("clean", write("a.txt", b"Um, \xe9clairs\n"), *options)
    assert Path("fluent.txt").read_bytes() == b"\xc9clairs\n"
    assert "'Ÿ', which iso8859-1 lacks" in cli("clean", write("b.txt", b"Um, \xffs\n"), *options, status=1).err


def test_an_output_named_txt_gets_plain_lines():
    cli("clean", EXAMPLES / "call.vtt", "-r", "speech/english", "-o", "fluent.txt")
    assert read("fluent.txt") == "Caller: I need a flight to Denver.\nAgent: Okay. Do you want a window seat?\n"


@pytest.mark.parametrize(
    "row", ["Ann\t\t00:00:01.200\t1.2\t00:00:02.000\t2.0\tuh hello", "1.200000\t2.000000\tuh hello"]
)
def test_an_export_with_times_and_no_header_is_not_taken_for_lines(row):
    write("export.txt", f"{row}\n")
    assert "looks like tsv" in cli("clean", "export.txt", "-r", "speech/english", status=2).err
    assert "header" in cli("clean", "export.txt", "--from", "tsv", "-r", "speech/english", status=1).err
