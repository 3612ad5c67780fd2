import json
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import conllu
import pytest
from helpers import (
    CASES,
    CHAIN,
    EXAMPLES,
    REFERENCE,
    SMALL_UDPIPE,
    arcs,
    chain_parser,
    cli,
    column,
    command,
    forms,
    official_scores,
    read,
    rules,
    stripped,
    trees,
    ud_errors,
    write,
)

import treetransform as tt
from treetransform.parsers.command import fill

TRAIN, TEST = EXAMPLES / "train.conllu", EXAMPLES / "test.conllu"
RULES = tt.load_rules(REFERENCE)
RUN = ["run", TEST, "-r", REFERENCE, "--parser"]


def test_a_filter_a_command_on_files_and_a_function_agree():
    expected = RULES.wrap(chain_parser)(read(TEST))
    assert cli(*RUN, CHAIN).out == cli(*RUN, f"{CHAIN} < {{input}} > '{{output}}'").out == expected
    assert RULES.wrap(CHAIN)(TEST) == expected
    assert stripped(expected) == stripped(read(TEST))


def test_a_large_input_does_not_block_a_filter():
    write("large", read(TRAIN) * 40)
    noisy = command("print('x' * 10**6, file=sys.stderr); print(chain_parser(text))")
    assert len(forms(cli("run", "large", "-r", REFERENCE, "--parser", noisy).out)) == 36 * 40


def test_values_come_back_as_the_kind_that_was_given():
    sentences = conllu.parse(read(CASES / "clean.conllu"))
    simplified, log = RULES.apply(sentences)
    assert [token["form"] for token in simplified[0]] == ["Jan", "left"]
    assert tt.restore(simplified, log) == sentences
    assert [token["head"] for token in RULES.wrap(chain_parser)(sentences[0])] == [2, 0, 2]
    assert list(next(tt.read(sentences)).to_networkx().edges) == [(0, 3), (3, 1), (3, 2)]


@pytest.mark.parametrize("template", ["cat {input}", 'cat "{input}"', "cat '{input}'"])
def test_a_file_name_reaches_a_command_as_text(template):
    path = write("-a $(touch made) 'b\" `c`; {output}\n", "content")
    assert subprocess.run(fill(template, input=path), shell=True, capture_output=True).stdout == b"content"
    assert not Path("made").exists()


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("sys.exit('out of memory')", "failed with exit status 1.*out of memory"),
        ("print('Loading...'); print(chain_parser(text))", r"output:1 \(sent_id test-1\): 'Loading...' is no word"),
        ("print(text); print('no model', file=sys.stderr)", "came back with no tree.*no model"),
        ("print(chain_parser(text).split('\\n\\n', 1)[1])", "expected 'Jan booked 5 seats ;', found 'we paid'"),
        ("print(chain_parser(text).replace('storm', 'rain'))", "word 7 .* expected 'storm', found 'rain'"),
        ("pass", "ends after 0 sentences"),
    ],
)
def test_a_failing_parser(program, message):
    write("out", "old")
    assert re.search(message, cli(*RUN, command(program), "-o", "out", status=1).err, re.DOTALL)
    assert read("out") == "old"


def test_a_hanging_parser_is_stopped():
    assert "timed out after 0.5 seconds" in cli(*RUN, "sleep 100 | cat", "--timeout", 0.5, status=1).err


def test_what_a_failed_parser_finished_can_still_be_restored():
    error = cli(*RUN, command("print(chain_parser(text)); sys.exit(3)"), status=1).err
    assert cli(*shlex.split(error.splitlines()[-1])[1:-2]).out == cli(*RUN, CHAIN).out


def test_rules_that_need_retraining_are_refused_around_another_parser():
    arguments = ["run", TEST, "-r", "ud/projectivize", "--parser", CHAIN]
    assert "--retrained" in cli(*arguments, status=2).err
    assert forms(cli(*arguments, "--retrained").out) == forms(read(TEST))


def test_a_model_folder_parses(model):
    parsed = cli("run", TEST, "--model", model).out
    assert official_scores(read(TEST), parsed)["LAS"] > 30
    assert not ud_errors(parsed)
    assert tt.load_model(model)(TEST) == parsed


def test_a_model_is_held_to_its_rules(model):
    parser = f"udpipe:{model}/view-1/model"
    assert "trained on other rules" in cli(*RUN, parser, status=2).err
    cli("run", TEST, "-r", model / "view-1", "--parser", parser)
    shutil.copytree(model, "edited")
    write("edited/view-1/rules.yaml", read("edited/view-1/rules.yaml").replace("Mira", "Mona"))
    assert "trained on other rules" in cli("run", TEST, "--model", "edited", status=2).err


def test_raw_text_is_tokenised_and_tagged(model):
    write("calls.txt", "\ufeffuh Mira left.\r\n\r\n  # we   stayed\n")
    parsed = cli("run", "calls.txt", "--text", "--model", model).out
    assert forms(parsed) == ["uh Mira left .", "# we stayed"]
    assert column(parsed, 3)[:3] == ["INTJ", "PROPN", "VERB"]
    assert not ud_errors(parsed)
    assert arcs(tt.load_model(model)(["uh Mira left.", "# we stayed"])) == arcs(parsed)


def test_a_tagger_feeds_the_rules_but_the_input_still_comes_back(model):
    tagger = f"udpipe:{model}/tagger.udpipe"
    write("in", trees("uh Mira left"))
    cli("apply", "in", "-r", REFERENCE, "--tagger", tagger, "-o", "out")
    assert forms(read("out")) == ["Jan left"]
    assert cli("restore", "out").out == read("in")
    parse = RULES.wrap(chain_parser, tagger=tagger)
    assert column(parse(read("in")), 3) == ["INTJ", "PROPN", "VERB"]
    assert column(parse(trees("uh/X Mira/X left/X")), 3) == ["X", "X", "X"]


def test_a_tagger_that_changes_words_is_named():
    error = cli("apply", TEST, "-r", REFERENCE, "--tagger", "sed s/storm/rain/", "-o", "out", status=1).err
    assert "the tagger's output" in error


def test_a_second_pass_finds_words_by_the_first_parse():
    seen = []

    def parser(text):
        seen.extend(forms(text))
        return trees("uh/2:discourse go/0:root") if "uh" in text else chain_parser(text)

    parse = rules({"type": "remove", "match": {"deprel": "discourse"}}).wrap(parser, second_pass=True)
    assert arcs(parse(trees("uh/0:root go/1:dep"))) == ["2:discourse 0:root"]
    assert seen == ["uh go", "go"]
    assert forms(cli("run", TEST, "-r", "speech/min-segm", "--parser", CHAIN, "--second-pass").out) == forms(read(TEST))


def test_the_hook_can_fall_back_to_the_plain_parse():
    def fussy(text):
        return "" if "Jan" in text else chain_parser(text)

    with pytest.raises(tt.ParserError):
        RULES.wrap(fussy)(trees("Mira/PROPN"))
    assert arcs(RULES.wrap(fussy, fallback=True)(trees("Mira/PROPN"))) == ["0:root"]


def test_a_retrained_parser_never_runs_without_its_rules():
    ruleset, marked = tt.load_rules("ud/projectivize"), trees("a/2:amod:xupobj b/0:root c/2:obj")
    parse = ruleset.wrap(lambda _: marked, retrained=True, second_pass=True)
    assert arcs(parse(trees("a b c"))) == ["3:amod 0:root 2:obj"]
    with pytest.raises(tt.UsageError, match="no plain parse"):
        ruleset.wrap(chain_parser, retrained=True, fallback=True)


def test_a_tagger_is_shown_no_gold_tags():
    assert set(column(rules().apply(TEST, blind=True, tagger=lambda text: text)[0], 2)) == {"_"}


def test_a_stream_of_sentences_gives_sentences():
    output, _ = RULES.apply(tt.read(CASES / "plus.conllup"))
    assert output[0].forms() == ["Jan", "left"]


def test_the_hook_is_safe_across_threads(model):
    parse, texts = tt.load_model(model), [sentence.to_conllu() for sentence in tt.read(TRAIN)] * 5
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(parse, texts)) == list(map(parse, texts))


def test_any_pair_of_commands_trains_but_runs_only_when_named_again():
    parser = f"test -s {{model}} && {CHAIN}"
    cli("train", TRAIN, "-r", REFERENCE, "--parser", parser, "--trainer", "cp {input} {model}", "-o", "my 'model'")
    assert "\tJan\t" in read("my 'model'/view-1/model")
    assert "speaker" not in read("my 'model'/view-1/model")
    expected = RULES.fit(TRAIN).wrap(chain_parser)(TEST)
    assert "give it again" in cli("run", TEST, "--model", "my 'model'", status=2).err
    assert cli("run", TEST, "--model", "my 'model'", "--parser", parser).out == expected


def test_a_model_that_learned_from_tags_refuses_input_without_them():
    cli("train", TRAIN, "-r", "ud/simplify", *SMALL_UDPIPE, "-o", "m")
    assert "--tagger" in cli("run", write("in", trees("we left")), "--model", "m", status=2).err
    assert "reads LEMMA" in cli("run", write("in", trees("we/PRON left/VERB")), "--model", "m", status=2).err


def test_rules_that_cannot_run_blind_are_refused_before_training():
    write("rules.yaml", "rules: [{type: collapse, match: {deprel: fixed}}]")
    error = cli("train", TRAIN, "-r", "rules.yaml", *SMALL_UDPIPE, "-o", "m", status=2).err
    assert error.startswith("treetransform: error: rule 'collapse' tests the tree")


def test_several_views_vote():
    cli(
        "train",
        TRAIN,
        "--view",
        "ud/mirror",
        "--view",
        REFERENCE,
        "--view",
        "ud/function-heads",
        *SMALL_UDPIPE,
        "-o",
        "m",
    )
    for number in (1, 2, 3):
        cli("run", TEST, "-r", f"m/view-{number}", "--parser", f"udpipe:m/view-{number}/model", "-o", number)
    assert cli("run", TEST, "--model", "m").out == cli("vote", 1, 2, 3).out == tt.load_model("m")(TEST)


def test_a_missing_package_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    assert "the extra 'spacy'" in cli(*RUN, "spacy:any", status=2).err


def test_a_newer_model_folder_is_refused(model):
    shutil.copytree(model, "newer")
    write("newer/model.json", json.dumps({"format": 2}))
    assert "Upgrade" in cli("run", TEST, "--model", "newer", status=1).err
