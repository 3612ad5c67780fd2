import csv
import os
from random import Random

import pytest
from helpers import (
    CHAIN,
    EXAMPLES,
    REFERENCE,
    SHARED,
    SMALL_UDPIPE,
    arcs,
    chain_parser,
    cli,
    command,
    needs_shared,
    official_scores,
    read,
    treebank,
    trees,
    write,
)
from scipy import stats

import treetransform as tt
from treetransform.evaluation.score import compare

TRAIN, TEST = EXAMPLES / "train.conllu", EXAMPLES / "test.conllu"
GOLD = trees("my/DET/2:nmod:poss dog/NOUN/3:nsubj left/VERB/0:root ./PUNCT/3:punct")
SYSTEM = trees("my/2:nmod dog/3:obj left/0:root ./2:punct")


def test_scores_and_breakdowns():
    scores = tt.evaluate(GOLD, SYSTEM, by=["arc", "{upos: NOUN}"])
    assert [scores[key] for key in ("UAS", "LAS", "CLAS", "LAS_subtypes")] == [75, 50, 66.67, 25]
    assert scores["by"]["arc"] == {
        "root": {"words": 1, "UAS": 100, "LAS": 100},
        "1": {"words": 3, "UAS": 66.67, "LAS": 33.33},
    }
    assert scores["by"]["{upos: NOUN}"]["matching words"] == {"words": 1, "UAS": 100, "LAS": 0}


def test_against_a_baseline():
    files = write("gold", GOLD), write("system", GOLD), "--against", write("baseline", SYSTEM)
    against = cli("eval", *files, "--json").json["against"]
    assert (against["difference"], against["error_reduction"]) == (50, 100)
    assert "LAS difference +50.00" in cli("eval", *files, "--by", "all").out


def test_the_interval_agrees_with_scipy():
    chance = Random(0)
    lengths = [chance.randint(5, 20) for _ in range(300)]
    system, baseline = ([chance.randint(length // 2, length) for length in lengths] for _ in range(2))
    theirs = stats.bootstrap(
        (system, baseline, lengths),
        lambda a, b, n: 100 * (a.sum() - b.sum()) / n.sum(),
        paired=True,
        method="percentile",
        random_state=0,
    )
    assert compare(system, baseline, lengths)["interval"] == pytest.approx(tuple(theirs.confidence_interval), abs=0.15)


def test_other_tokens_and_sentences_score_as_in_the_official_tool():
    system = trees("m/2:dep y/3:nmod dog/0:root | left/0:root ./1:punct")
    assert official_scores(GOLD, system).items() <= tt.evaluate(GOLD, system).items()
    with pytest.raises(tt.DataError, match="different text"):
        tt.evaluate(GOLD, trees("my/0:root cat/1:dep"))


@needs_shared
def test_a_parse_of_raw_czech_scores_as_in_the_official_tool():
    gold, system = treebank("cs_pud-test"), read(SHARED / "format-tests/cs_pud-parsed-from-raw-text.conllu.gz")
    scores = tt.evaluate(gold, system)
    assert (scores["UAS"], scores["LAS"]) == (92.27, 89.10)
    assert official_scores(gold, system).items() <= scores.items()


@pytest.mark.parametrize(
    ("parses", "tree"),
    [
        (["a/0:root b/1:obj", "a/2:nsubj b/0:root", "a/2:obj b/0:root"], "2:nsubj 0:root"),
        # Word by word, the majority would make both a and b roots.
        (["a/0:root b/1:obj c/1:obl", "a/2:nsubj b/0:root c/1:obl", "a/0:root b/0:root c/1:obl"], "0:root 1:obj 1:obl"),
        # Word by word, it would make a cycle of b and c.
        (["a/0:root b/3:obj c/1:obl", "a/0:root b/1:obj c/2:obl", "a/0:root b/3:obj c/2:obl"], "0:root 3:obj 1:obl"),
    ],
)
def test_a_vote_gives_the_best_tree_with_one_root(parses, tree):
    assert arcs(cli("vote", *(write(str(number), trees(parse)) for number, parse in enumerate(parses))).out) == [tree]


def test_the_first_parse_wins_a_tie():
    files = [write(str(n), trees(f"a/0:root b/1:x c/1:x d/{head}:x")) for n, head in enumerate([1, 2, 2, 3, 1])]
    assert arcs(cli("vote", *files).out) == ["0:root 1:x 1:x 1:x"]


def test_what_tune_keeps_does_not_depend_on_the_cores():
    changes = "[{name: a, include: [a.yaml]}, {name: b, include: [b.yaml]}]"
    write("search.yaml", f"retrained: {{start: []}}\nfinished: {{start: [], changes: {changes}}}")
    for name in "ab":
        write(f"{name}.yaml", f"rules: [{{type: remove, match: {{form: {name}}}, restore: {{deprel: discourse}}}}]")
    write("train", trees("go/0:root a/1:discourse b/1:discourse") * 5)
    for jobs in (1, 2):
        trials = cli(
            "tune", "train", "--parser", CHAIN, "--search", "search.yaml", "-j", jobs, "-o", jobs, "--json"
        ).json
        assert [trial["LAS"] for trial in trials if trial["chosen"]] == [100]


def test_a_vote_needs_the_same_text():
    assert "b ends before a:6" in cli("vote", write("a", GOLD * 2), write("b", GOLD), status=1).err


def test_an_experiment_writes_its_reports_and_resumes():
    arguments = [
        "experiment",
        "--train",
        TRAIN,
        "--test",
        TEST,
        "-r",
        "speech/no-disfl",
        *SMALL_UDPIPE,
        "-o",
        "results",
    ]
    first = cli(*arguments, "--incremental", "--gold-transformed", "--json")
    assert [(row["system"], row["scored"], row["words"]) for row in first.json["results"]] == [
        ("plain", "blind", 39),
        ("+ repairs", "blind", 39),
        ("+ fillers", "blind", 39),
        ("speech/no-disfl", "blind", 39),
        ("speech/no-disfl", "gold-transformed test file", 35),
    ]
    assert read("results/report.html").count("<svg") == 2
    assert (
        len(list(csv.reader(read("results/results.csv").splitlines()))) == read("results/results.tex").count(r"\\") == 6
    )
    again = cli(*arguments, "--incremental", "--gold-transformed", "--json")
    assert "training" in first.err
    assert "training" not in again.err
    assert again.json == first.json


def test_folds_repeats_and_votes():
    trainable = ["--parser", f"test -s {{model}} && {CHAIN}", "--trainer", "cp {input} {model}"]
    views = ["--view", REFERENCE, "--view", "ud/mirror"]
    rows = cli(
        "experiment", "--train", TRAIN, "--folds", 2, "--repeats", 2, *views, *trainable, "-o", "r", "--json"
    ).json["results"]
    assert [row["system"] for row in rows][-2:] == ["vote of 2 plain models", "vote of 2 views"]
    assert rows[0]["LAS_runs"] == [official_scores(read(TRAIN), chain_parser(read(TRAIN)))["LAS"]] * 2


def test_rules_may_be_called_plain():
    views = [part for name in ("plain", "plain too") for part in ("--view", write(name, "rules: []"))]
    rows = cli("experiment", "--test", TEST, *views, "--parser", CHAIN, "-o", "r", "--json").json["results"]
    assert [row["system"] for row in rows] == ["plain", "./plain", "plain too", "vote of 2 views"]


def test_an_experiment_hides_the_gold_from_a_finished_parser():
    spy = command("open('seen', 'a').write(text); print(chain_parser(text))")
    cli("experiment", "--test", TEST, "-r", REFERENCE, "--parser", spy, "-o", "results")
    assert "Lena" in read("seen")
    assert "nsubj" not in read("seen")
    assert "speaker" not in read("seen")


def test_tune_keeps_what_helps_a_finished_parser():
    trials = cli("tune", TRAIN, "--dev", TEST, "--parser", CHAIN, "-o", "model", "--json").json
    [chosen] = [trial for trial in trials if trial["chosen"]]
    assert chosen["gain"] > 0
    assert len(read("model/tuning.csv").splitlines()) == len(trials) + 1
    parsed = cli("run", TEST, "--model", "model", "--parser", CHAIN).out
    assert tt.evaluate(TEST, parsed)["LAS"] > trials[0]["LAS"]


def test_tune_keeps_the_plain_parser_if_nothing_beats_it():
    write("chains", chain_parser(read(TRAIN)))
    result = cli("tune", "chains", "--folds", 2, "--parser", CHAIN, "--budget", 0.0001, "-o", "model")
    assert "Nothing beat the plain parser" in result.err
    assert "budget is used up" in result.err
    assert tt.load_rules("model/view-1").rules == []


def test_tune_trains_the_views_that_it_chose():
    write(
        "search.yaml", "retrained: {start: [speech/no-disfl], views: [ud/mirror, speech/best]}\nfinished: {start: []}"
    )
    trials = cli("tune", TRAIN, *SMALL_UDPIPE, "--views", 3, "--search", "search.yaml", "-o", "model", "--json").json
    chosen = [trial for trial in trials if trial["chosen"] and not trial["rules"].startswith("vote")]
    assert len(chosen) == sum(name.startswith("view") for name in os.listdir("model"))
    assert len(arcs(cli("run", TEST, "--model", "model").out)) == 6
