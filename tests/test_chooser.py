"""The chooser, around parsers whose mistakes are known."""

import json
import pickle
import shutil
from itertools import product
from pathlib import Path

import pytest
from helpers import CHAIN, arcs, chain_parser, cli, command, read, rules, stripped, trees, write

import treetransform as tt

FILLERS = {"type": "remove", "match": {"deprel": "discourse"}, "blind": {"lower": "uh"}, "fit": False}
RULES = "rules: [{type: remove, match: {deprel: discourse}, blind: {lower: uh}, fit: false}]"
WORDS = (
    ["we", "they", "you", "I", "kids", "cats"],
    ["saw", "took", "ate", "had", "got"],
    ["it", "them", "one", "some"],
)


def treebank():
    """The chain parser's trees, but for the filler and the word after it."""
    sentences = []
    for first, second, third in product(*WORDS):
        sentences.append(f"{first}/PRON/0:root uh/INTJ/1:discourse {second}/VERB/1:dep {third}/PRON/3:dep")
        sentences.append(f"{third}/PRON/0:root {second}/VERB/1:dep {first}/PRON/2:dep")
    return trees(" | ".join(sentences))


NEW = trees("dogs/PRON uh/INTJ bit/VERB me/PRON | me/PRON bit/VERB dogs/PRON")
RIGHT = ["0:root 1:discourse 1:dep 3:dep", "0:root 1:dep 2:dep"]


@pytest.fixture(scope="module")
def fitted():
    return rules(FILLERS).fit(treebank(), parser=chain_parser)


def test_it_beats_the_plain_parse_on_new_words(fitted):
    result = fitted.wrap(chain_parser)(NEW)
    assert arcs(result) == RIGHT != arcs(chain_parser(NEW))
    assert stripped(result) == NEW


def test_the_report_has_held_out_las_beside_the_plain_parsers(fitted):
    row = fitted.report[-1]
    assert (row["measure"], row["plain"], row["chooser"], row["of"]) == ("held-out LAS", 71.43, 100, 840)


def test_it_is_saved_as_data_and_does_not_read_the_inputs_trees(fitted):
    fitted.save("fitted")
    assert {path.suffix for path in Path("fitted").iterdir()} <= {".yaml", ".json", ".tsv", ".txt"}
    parse = tt.load_rules("fitted").wrap(chain_parser)
    assert arcs(parse(NEW)) == arcs(parse(chain_parser(NEW))) == RIGHT


def test_it_can_be_pickled(fitted):
    assert arcs(pickle.loads(pickle.dumps(fitted.wrap(chain_parser)))(NEW)) == RIGHT


def test_rules_that_do_not_help_stand_down_for_good():
    harmful = rules({"type": "remove", "blind": {"upos": "VERB"}, "fit": False})
    fitted = harmful.fit(chain_parser(treebank()), parser=chain_parser)
    assert fitted.report[-1]["measure"] == "held-out LAS (not used)"
    assert arcs(fitted.wrap(chain_parser)(NEW)) == arcs(chain_parser(NEW)) != arcs(harmful.wrap(chain_parser)(NEW))


def test_fitting_again_without_a_parser_drops_it(fitted):
    assert fitted.settings.chooser
    assert fitted.fit(treebank()).settings.chooser is None


def test_a_damaged_table_is_refused(fitted):
    fitted.save("fitted")
    [table] = Path("fitted").glob("*heads*")
    write(table, "no-such-fact\tx\thead\t1\n")
    with pytest.raises(tt.TreetransformError, match="chooser is damaged"):
        tt.load_rules("fitted").wrap(chain_parser)


def test_too_few_trees_are_refused():
    with pytest.raises(tt.TreetransformError, match="500 words"):
        rules(FILLERS).fit(trees("we/0:root uh/1:discourse"), parser=chain_parser)


@pytest.fixture
def files():
    write("train.conllu", treebank())
    write("new.conllu", NEW)
    write("rules.yaml", RULES)


@pytest.mark.usefixtures("files")
def test_fit_with_a_parser_and_run():
    report = cli("fit", "train.conllu", "-r", "rules.yaml", "--parser", CHAIN, "-o", "fitted")
    assert "held-out LAS" in report.out + report.err
    assert arcs(cli("run", "new.conllu", "-r", "fitted", "--parser", CHAIN).out) == RIGHT


@pytest.mark.usefixtures("files")
@pytest.mark.parametrize(("flags", "has_chooser"), [([], True), (["--no-chooser"], False)])
def test_train_fits_one_by_itself(flags, has_chooser):
    cli("train", "train.conllu", "-r", "rules.yaml", "--parser", CHAIN, "-o", "model", *flags)
    shutil.move("model", "moved")
    assert json.loads(read("moved/model.json")).get("chooser", False) == has_chooser
    assert (arcs(cli("run", "new.conllu", "--model", "moved", "--parser", CHAIN).out) == RIGHT) == has_chooser


@pytest.mark.usefixtures("files")
def test_it_chooses_between_a_retrained_view_and_a_plain_parser():
    trainer = command("open(sys.argv[1], 'w').write('trained')") + " {model} < {input}"
    parser = CHAIN + " {model} < {input} > {output}"
    write(
        "big.conllu",
        "".join(treebank().replace("\tit\t", f"\t{word}\t") for word in ("this", "that", "these", "those")),
    )
    cli("train", "big.conllu", "-r", "rules.yaml", "--trainer", trainer, "--parser", parser, "-o", "model")
    assert read("model/plain/model") == "trained"
    assert arcs(cli("run", "new.conllu", "--model", "model", "--parser", parser).out) == RIGHT


@pytest.mark.usefixtures("files")
def test_experiment_scores_the_chooser_beside_the_rules():
    write("test.conllu", trees("dogs/PRON/0:root uh/INTJ/1:discourse bit/VERB/1:dep me/PRON/3:dep"))
    report = tt.experiment(
        Path("train.conllu"), Path("test.conllu"), rules="rules.yaml", parser=chain_parser, quiet=True
    )
    scores = {row["system"]: row["LAS"] for row in report["results"]}
    assert scores == {"plain": 50, "rules.yaml": 75, "rules.yaml with a chooser": 100}


def test_other_rules_are_refused_beside_it(fitted):
    fitted.save("fitted")
    more = tt.load_rules("fitted", {"rules": [{"type": "remove", "blind": {"lower": "like"}}]})
    with pytest.raises(tt.TreetransformError, match="fitted with other rules"):
        more.wrap(chain_parser)


@pytest.mark.parametrize(
    "source", ["speech/english", {"rules": [{**FILLERS, "blind": {"repeated": 2}, "threshold": 0.4}]}]
)
def test_saving_does_not_make_them_other_rules(source):
    fitted = tt.load_rules(source).fit(treebank(), parser=chain_parser)
    fitted.save("fitted")
    assert tt.load_rules("fitted").wrap(chain_parser)(NEW) == fitted.wrap(chain_parser)(NEW)


def test_another_model_is_refused_but_a_moved_one_is_not(model):
    shutil.copy(model / "view-1/model", "first")
    rules(FILLERS).fit(treebank(), parser="udpipe:first").save("fitted")
    shutil.move("first", "moved")
    assert stripped(tt.load_rules("fitted").wrap("udpipe:moved")(NEW)) == NEW
    with pytest.raises(tt.TreetransformError, match="another parser"):
        tt.load_rules("fitted").wrap(f"udpipe:{model / 'tagger.udpipe'}")


def test_input_without_tags_names_the_chooser_and_falls_back_to_the_plain_parse(fitted):
    bare = trees("dogs uh bit me")
    with pytest.raises(tt.TreetransformError, match="the chooser was fitted with UPOS"):
        fitted.wrap(chain_parser)(bare)
    assert arcs(fitted.wrap(chain_parser, fallback=True)(bare)) == arcs(chain_parser(bare))


@pytest.mark.usefixtures("files")
def test_a_model_falls_back_to_its_plain_parser():
    cli("train", "train.conllu", "--view", "rules.yaml", "--view", "speech/universal", "--parser", CHAIN, "-o", "model")
    bare = trees("dogs uh bit me")
    assert arcs(tt.load_model("model", parser=chain_parser, fallback=True)(bare)) == arcs(chain_parser(bare))
    assert "--model" in cli("run", "new.conllu", "-r", "model/plain", "--parser", CHAIN, status=2).err


@pytest.mark.usefixtures("files")
def test_an_earlier_chooser_does_not_outlive_no_chooser(fitted):
    fitted.save("fitted")
    cli("train", "train.conllu", "-r", "fitted", "--parser", CHAIN, "--no-chooser", "-o", "model")
    assert "chooser" not in read("model/view-1/rules.yaml")
    report = tt.experiment(test=Path("train.conllu"), rules="fitted", parser=chain_parser, chooser=False, quiet=True)
    assert report["results"][-1]["LAS"] == 85.71


@pytest.mark.usefixtures("files")
def test_apply_says_that_it_cannot_use_one(fitted):
    fitted.save("fitted")
    assert "chooser" in cli("apply", "new.conllu", "-r", "fitted", "-o", "out.conllu").err
