"""`run` on several cores, on many files, and after an interruption."""

from pathlib import Path

import pytest
from helpers import CHAIN, EXAMPLES, chain_parser, cli, command, forms, read, trees, write

import treetransform as tt
from treetransform.parsers.udpipe import UDPipe

TRAIN = read(EXAMPLES / "train.conllu")
SPEECH = ["-r", "speech/english", "--retrained"]


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr("treetransform.treebank.reader.BATCH_BYTES", 1 << 10)
    monkeypatch.setattr("treetransform.pipeline.run.UTTERANCES_IN_PART", 7)
    monkeypatch.setattr("treetransform.pipeline.resuming.WORTH_KEEPING", 0)


@pytest.fixture
def udpipe(model):
    return f"udpipe:{model}/view-1/model"


@pytest.mark.parametrize("name", ["all.conllu", "all.txt"])
def test_the_result_does_not_depend_on_the_processes_and_is_the_hooks(model, name):
    write("all.conllu", TRAIN)
    write("all.txt", "".join(f"{sentence.meta('text')} Uh, yes.\n" for sentence in tt.read(TRAIN)))
    one, three = (cli("run", name, "--model", model, "-j", jobs) for jobs in (1, 3))
    assert one == three
    assert one.out == tt.load_model(model)(Path(name))


def test_an_error_names_its_line_in_the_whole_file(udpipe):
    write("bad.conllu", TRAIN + "1\tx\n\n")
    error = cli("run", "bad.conllu", *SPEECH, "--parser", udpipe, "-j", 2, status=1).err
    assert f"bad.conllu:{TRAIN.count(chr(10)) + 1}" in error


def test_copies_of_a_command_run_only_when_asked_for():
    write("all.conllu", TRAIN)
    counting = command("open('calls', 'a').write('x'); print(chain_parser(text).rstrip(), end='')")
    write("none.yaml", "rules: []")
    alone = cli("run", "all.conllu", "-r", "none.yaml", "--parser", counting)
    assert read("calls") == "x"
    assert cli("run", "all.conllu", "-r", "none.yaml", "--parser", counting, "-j", 3) == alone
    assert read("calls") == "xxxx"


def test_a_copy_that_fails_stops_the_run():
    write("all.conllu", TRAIN + trees("boom"))
    failing = command("sys.exit('no luck') if 'boom' in text else print(chain_parser(text), end='')")
    assert "no luck" in cli("run", "all.conllu", *SPEECH, "--parser", failing, "-j", 2, "-o", "out", status=1).err
    assert not Path("out").exists()


def test_a_sentence_that_views_leave_alike_is_parsed_once():
    write("said.conllu", trees("we left | uh we stayed | so we slept"))
    for name in ("uh", "so"):
        write(f"{name}.yaml", f"rules: [{{type: remove, blind: {{form: {name}}}}}]")
    noting = command("open('seen', 'a').write(text); print(chain_parser(text), end='')")
    output = cli("run", "said.conllu", "--view", "uh.yaml", "--view", "so.yaml", "--parser", noting).out
    assert forms(read("seen")) == ["we left", "we stayed", "so we slept", "uh we stayed", "we slept"]
    alone = [tt.load_rules(f"{name}.yaml").wrap(chain_parser)(Path("said.conllu")) for name in ("uh", "so")]
    assert next(tt.read(output)).words == next(tt.read(alone[0])).words
    assert forms(output) == forms(alone[1])


def test_many_files_and_folders():
    Path("in/deep").mkdir(parents=True)
    write("in/deep/a.conllu", trees("uh we left"))
    write("b.txt", "we stayed\n")
    cli("run", "in", "b.txt", *SPEECH, "--parser", CHAIN, "-o", "out")
    written = {path.as_posix(): forms(read(path)) for path in Path("out").rglob("*") if path.is_file()}
    assert written == {"out/deep/a.conllu": ["uh we left"], "out/b.txt.conllu": ["we stayed"]}


def interrupted_at_the_fifth_call(monkeypatch):
    calls, parse = [], UDPipe.parse

    def counting(self, text):
        calls.append(text)
        if len(calls) == 5:
            raise KeyboardInterrupt
        return parse(self, text)

    monkeypatch.setattr(UDPipe, "parse", counting)
    return calls


def test_a_run_goes_on_where_it_was_interrupted(udpipe, monkeypatch):
    write("all.conllu", TRAIN)
    run = ["run", "all.conllu", *SPEECH, "--parser", udpipe, "-j", 1]
    whole = cli(*run).out
    calls = interrupted_at_the_fifth_call(monkeypatch)
    assert "The same command goes on" in cli(*run, "-o", "out.conllu", status=130).err
    assert "taken from the run that was interrupted" in cli(*run, "-o", "out.conllu").err
    assert read("out.conllu") == whole
    assert calls[5] == calls[4]
    assert sorted(path.name for path in Path().iterdir()) == ["all.conllu", "out.conllu"]


def test_nothing_is_taken_from_a_run_with_other_options(udpipe, monkeypatch):
    write("all.conllu", TRAIN)
    run = ["run", "all.conllu", *SPEECH, "--parser", udpipe, "-j", 1, "-o", "out.conllu"]
    calls = interrupted_at_the_fifth_call(monkeypatch)
    cli(*run, status=130)
    assert "interrupted" not in cli(*run, "--mark").err
    assert calls[5] == calls[0]


def test_finished_files_are_skipped_unless_they_have_changed():
    for name in "abc":
        write(f"{name}.conllu", trees(f"we saw {name}"))
    write("d.conllu", "broken\n")
    run = ["run", *(f"{name}.conllu" for name in "abcd"), *SPEECH, "--parser", CHAIN, "-o", "out"]
    cli(*run, status=1)
    write("b.conllu", trees("we saw more"))
    write("out/c.conllu", "")
    write("d.conllu", trees("mended"))
    assert "1 files skipped" in cli(*run).err
    assert [forms(read(path)) for path in sorted(Path("out").iterdir())] == [
        ["we saw a"],
        ["we saw more"],
        ["we saw c"],
        ["mended"],
    ]
