from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from helpers import (
    EXAMPLES,
    arcs,
    chain_parser,
    cli,
    column,
    forms,
    needs_shared,
    read,
    rules,
    stripped,
    treebank,
    trees,
)

import treetransform as tt

TRAIN, TEST = read(EXAMPLES / "train.conllu"), read(EXAMPLES / "test.conllu")


def test_a_saved_folder_is_text_and_does_what_the_fitted_rules_did():
    fitted = tt.load_rules("speech/universal", "ud/simplify", "scramble/arguments").fit(TRAIN)
    fitted.save("folder")
    Path("folder").rename("moved")
    loaded = tt.load_rules("moved")
    assert all(read(file) for file in Path("moved").iterdir())
    assert loaded.digest == fitted.digest
    assert loaded.apply(TRAIN)[0] == fitted.apply(TRAIN)[0]
    assert loaded.wrap(chain_parser, retrained=True)(TEST) == fitted.wrap(chain_parser, retrained=True)(TEST)


def test_a_detector_lets_a_tree_rule_work_blind():
    ruleset = rules({"type": "remove", "match": {"deprel": "discourse:filler"}}).fit(TRAIN * 3)
    output, log = ruleset.apply(trees("uh/INTJ we/PRON left/VERB"))
    assert forms(output) == ["we left"]
    assert arcs(tt.restore(trees("we/2:nsubj left/0:root"), log)) == ["3:discourse:filler 3:nsubj 0:root"]
    assert {line["measure"] for line in ruleset.report} == {"detector", "attachment"}


def test_a_written_pattern_that_does_as_well_is_kept():
    fitted = rules({"type": "remove", "match": {"deprel": "discourse:filler"}, "blind": {"form": ["uh", "um"]}}).fit(
        TRAIN
    )
    assert [line["measure"] for line in fitted.report][:2] == ["pattern as written", "detector (not used)"]
    assert forms(fitted.apply(trees("oh/INTJ um/X go/VERB"))[0]) == ["oh go"]


def test_a_rule_with_nothing_to_learn_from_leaves_a_folder_that_loads():
    rules({"type": "substitute", "match": {"upos": "SYM"}, "fit": {}}).fit(TRAIN).save("folder")
    assert tt.load_rules("folder").apply(TEST)[0] == TEST


def test_an_inverse_table_brings_back_subtypes():
    _, log = tt.load_rules("ud/universal-labels").fit(TRAIN).apply(trees("my/PRON/lemma=my bag/NOUN"))
    assert arcs(tt.restore(trees("my/2:nmod bag/0:root"), log)) == ["2:nmod:poss 0:root"]


def test_only_expressions_with_one_structure_are_learned():
    sure, unsure = "of/0:root course/1:fixed", "as/0:root well/1:fixed | as/2:advmod well/0:root"
    fitted = rules({"type": "collapse", "fit": {"deprels": ["fixed"]}}).fit(trees(" | ".join([sure, unsure] * 6)))
    assert forms(fitted.apply(trees("of course as well"))[0]) == ["of_course as well"]


def test_unseen_words_get_the_stand_in_of_their_class():
    text = trees(
        "the/DET/2:det dog/NOUN/0:root/lemma=dog | the/DET/2:det dogs/NOUN/0:root/lemma=dog/Number=Plur"
        " | the/DET/0:root"
    )
    fitted = rules({"type": "substitute", "fit": {"below": 3}}).fit(text)
    assert forms(fitted.apply(trees("the/DET Cats/NOUN/lemma=cat/Number=Plur"))[0]) == ["the Dogs"]


def test_fit_learns_nothing_from_what_a_parser_may_not_see():
    leaky = "".join(
        "\n".join(
            "\t".join([*word[:5], f"ExtPos={word[7]}", *word[6:9], f"Functor={word[6]}"]) for word in sentence.words
        )
        + "\n\n"
        for sentence in tt.read(TRAIN)
    )
    bare = "".join(
        "\n".join("\t".join([*word[:5], "_", *word[6:9], "_"]) for word in s.words) + "\n\n" for s in tt.read(TRAIN)
    )
    ruleset = tt.load_rules("speech/universal", "ud/simplify")
    assert ruleset.fit(leaky).digest == ruleset.fit(bare).digest


def test_what_is_remembered_of_the_training_data_is_never_used_blind():
    fitted = tt.load_rules("ud/simplify").fit(TRAIN)
    assert fitted.apply(TRAIN, blind=True)[0] == fitted.apply(stripped(TRAIN))[0]
    assert column(fitted.apply(TRAIN, blind=True)[0], 5) != column(fitted.apply(TRAIN)[0], 5)


def test_the_command_reports_and_does_not_write_over_a_folder():
    arguments = ["fit", EXAMPLES / "train.conllu", "-r", "speech/no-disfl", "-o", "folder"]
    assert "precision" in cli(*arguments).err
    assert "--force" in cli(*arguments, status=2).err
    assert cli(*arguments, "--force", "--json").json[0]["rule"] == "repairs"


@needs_shared
def test_classes_cut_the_distinct_forms_of_czech():
    text = treebank("cs_cac-dev") + treebank("cs_pud-test")
    output, _ = rules({"type": "substitute", "fit": {"below": 2}}).fit(text).apply(text)
    assert len(set(column(output, 1))) < 0.81 * len(set(column(text, 1)))


def test_fits_in_threads_give_what_one_alone_does():
    ruleset = tt.load_rules("speech/universal", "ud/simplify")
    with ThreadPoolExecutor(4) as pool:
        digests = set(pool.map(lambda _: ruleset.fit(TRAIN * 3).digest, range(4)))
    assert digests == {ruleset.fit(TRAIN * 3).digest}
