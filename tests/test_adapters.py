"""The spaCy and Stanza adapters against the real libraries. Run these with scripts/test-heavy.

The libraries are imported inside the tests, so that the light tests can be collected without them.
"""

import hashlib
import json
from contextlib import chdir
from functools import partial
from pathlib import Path

import pytest
from helpers import EXAMPLES, REFERENCE, cli, column, forms, read, stripped, trees, ud_errors, write

import treetransform as tt
from treetransform.errors import ParserError
from treetransform.parsers import load_parser

pytestmark = pytest.mark.heavy

TRAIN, TEST = EXAMPLES / "train.conllu", EXAMPLES / "test.conllu"
ENGLISH = "spacy:en_core_web_sm"


def without_rules(parser):
    return tt.load_rules({"rules": []}).wrap(parser)


def sentence_of(*words):
    """Each word is its first cells from FORM on."""
    rows = [[str(number), *word, *["_"] * (9 - len(word))] for number, word in enumerate(words, 1)]
    return "".join("\t".join(row) + "\n" for row in rows) + "\n"


def check_adapter(parser):
    parsed = cli("run", TEST, "-r", REFERENCE, "--parser", parser).out
    assert stripped(parsed) == stripped(read(TEST))
    assert not ud_errors(parsed)
    assert tt.evaluate(TEST, parsed)["LAS"] > 30
    write("calls.txt", "uh we booked two rooms\nshe left\n")
    parsed = cli("run", "calls.txt", "--text", "-r", "speech/universal", "--parser", parser).out
    assert ["".join(text.split()) for text in forms(parsed)] == ["uhwebookedtworooms", "sheleft"]
    assert "VERB" in column(parsed, 3)
    write("untagged", trees("uh we left"))
    assert column(cli("run", "untagged", "-r", REFERENCE, "--parser", parser, "--tagger", parser).out, 3)[1] == "PRON"


@pytest.fixture
def spacy():
    import spacy

    return spacy


@pytest.fixture(scope="module")
def english():
    return load_parser(ENGLISH)


def test_spacy_with_a_tiny_model(spacy):
    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.add_pipe("morphologizer")
    nlp.add_pipe("parser", config={"min_action_freq": 1})
    examples = [
        spacy.training.Example.from_dict(
            spacy.tokens.Doc(nlp.vocab, sentence.forms()),
            {
                "pos": [word[3] for word in sentence.words],
                "heads": [int(word[6]) - 1 if word[6] != "0" else index for index, word in enumerate(sentence.words)],
                "deps": [word[7] if word[6] != "0" else "ROOT" for word in sentence.words],
            },
        )
        for sentence in tt.read(TRAIN)
    ]
    nlp.initialize(lambda: examples)
    for start in list(range(0, len(examples), 6)) * 15:
        nlp.update(examples[start : start + 6])
    nlp.to_disk("tiny")
    check_adapter("spacy:tiny")


def test_restored_words_get_the_labels_of_spacys_english_model(english):
    parsed = tt.load_rules("speech/english").wrap(english)("uh we we booked it. It was late")
    assert column(parsed, 7)[:2] == ["intj", "dep"]
    assert column(parsed, 6).count("0") == 1


@pytest.mark.parametrize(
    ("language", "component", "labels", "filler"),
    [
        ("zh", "parser", "nsubj dobj discourse nmod:prep", "discourse"),
        ("en", "parser", "nsubj dobj discourse nmod", "discourse"),  # the first version of UD
        ("en", "syntax", "nsubj dobj intj pobj", "intj"),
    ],
)
def test_only_english_models_of_that_scheme_get_the_english_labels(spacy, language, component, labels, filler):
    nlp = spacy.blank(language)
    parser = nlp.add_pipe("parser", name=component)
    for label in labels.split():
        parser.add_label(label)
    nlp.initialize()
    nlp.to_disk("untrained")
    rules = tt.load_rules({"rules": [{"type": "remove", "match": {"form": "uh"}, "restore": {"deprel": "discourse"}}]})
    assert column(rules.wrap("spacy:untrained")(trees("uh we left")), 7)[0] == filler


def test_restored_words_get_the_labels_of_spacys_chinese_models(spacy):
    nlp = spacy.blank("zh")
    parser = nlp.add_pipe("parser")
    for label in ("nsubj", "dobj", "nmod:prep"):
        parser.add_label(label)
    nlp.initialize()
    nlp.to_disk("untrained")
    rules = tt.load_rules({"rules": [{"type": "remove", "match": {"form": "uh"}, "restore": {"deprel": "flat"}}]})
    assert column(rules.wrap("spacy:untrained")(trees("uh we left")), 7)[0] == "name"


def test_spacys_features_come_in_uds_order(spacy):
    nlp = spacy.blank("en")
    ruler = nlp.add_pipe("attribute_ruler")
    ruler.add([[{"ORTH": "first"}]], {"POS": "ADJ", "MORPH": "NumType=Ord|Number=Sing|Style=AZ,Ab"})
    nlp.to_disk("ruled")
    parser = load_parser("spacy:ruled")
    ordered = "Number=Sing|NumType=Ord|Style=Ab,AZ"
    assert column(parser.tag(trees("first")), 5) == [ordered]
    assert parser.tokenize(["first"])[0][0][0][0][4] == ordered


@pytest.mark.parametrize("component", ["merge_entities", "merge_noun_chunks", "token_splitter"])
def test_spacy_leaves_out_components_that_retokenise(spacy, english, component):
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "GPE", "pattern": "New York"}])
    nlp.add_pipe(component)
    nlp.to_disk("retokenising")
    parse = without_rules("spacy:retokenising")
    text = "the old man left New York for Llanfairpwllgwyngyllgogerychwyrndrobwll"
    for given in (text, trees(text)):
        assert parse(given) == without_rules(english)(given)


def merge_all(doc):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:])
    return doc


def fail(doc):
    raise KeyError("no such word")


@pytest.mark.parametrize(
    ("function", "message"), [(merge_all, r"merged, split or dropped words.*merge_all"), (fail, "no such word")]
)
def test_a_spacy_plugin_that_misbehaves_is_reported(spacy, function, message):
    spacy.Language.component(function.__name__, func=function)
    nlp = spacy.blank("en")
    nlp.add_pipe(function.__name__)
    nlp.to_disk("misbehaving")
    for given in ("we left", trees("we left")):
        with pytest.raises(ParserError, match=message):
            without_rules("spacy:misbehaving")(given)


def test_spacy_says_why_a_model_does_not_load(spacy):
    def error(name):
        return cli("run", TEST, "-r", REFERENCE, "--parser", f"spacy:{name}", status=2).err

    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.to_disk("broken")
    config = Path("broken/config.cfg")
    write(config, read(config).replace('factory = "sentencizer"', 'factory = "absent_plugin"'))
    assert "absent_plugin" in error("broken")
    config.unlink()
    assert "config.cfg" in error("broken")
    assert "python -m spacy download absent_model" in error("absent_model")


def test_spacy_refuses_a_line_over_its_limit(english):
    with pytest.raises(ParserError, match="at most 1,000,000 characters"):
        english.tokenize(["we left " * 130_000])


def train_stanza(folder):
    from stanza.models import lemmatizer, mwt_expander, parser, tagger, tokenizer

    text = "\n\n".join(forms(read(TRAIN))) + "\n\n"
    labels = "\n\n".join(
        "0".join("0" * (len(form) - 1) + "1" for form in line.split())[:-1] + "2" for line in text.strip().split("\n\n")
    )
    write("train.txt", text + "we left zum\n\nzum rooms\n\n" * 15)
    write("train.labels", labels + "\n\n" + "01000010004\n\n003000002\n\n" * 15)  # 3 and 4 end a multiword token.
    write("mwt.conllu", "1-2\tzum" + "\t_" * 7 + "\tMWT=Yes\n" + trees("zu/ADP/2:case dem/DET/0:root"))
    write(
        "train.conllu",
        "".join("\n".join("\t".join([*word[:9], "_"]) for word in s.words) + "\n\n" for s in tt.read(TRAIN)),
    )
    write("mwt.json", json.dumps([[["zum", ["zu", "dem"]], 30]]))
    data = "--train_file train.conllu --eval_file train.conllu"
    network = f"{data} --lang xx --no_pretrain --no_char --hidden_dim 32 --deep_biaff_hidden_dim 32"
    network += " --num_layers 1 --max_steps 200 --dropout 0.1"
    trainers = {
        "tokenize": (
            tokenizer,
            "--txt_file train.txt --label_file train.labels --dev_txt_file train.txt "
            "--dev_label_file train.labels --lang xx --dev_conll_gold train.conllu --conll_file guessed "
            "--mwt_json_file mwt.json --steps 200 --eval_steps 100 --batch_size 8",
        ),
        "mwt": (
            mwt_expander,
            "--train_file mwt.conllu --eval_file mwt.conllu --gold_file mwt.conllu --output_file expanded "
            "--lang xx --dict_only",
        ),
        "pos": (tagger, f"{network} --composite_deep_biaff_hidden_dim 16 --word_cutoff 0"),
        "lemma": (lemmatizer, f"{data} --dict_only"),
        "depparse": (parser, f"{network} --no_checkpoint"),
    }
    resources = {"lang_name": "Tiny", "packages": {"default": dict.fromkeys(trainers, "tiny")}}
    for name, (module, options) in trainers.items():
        (folder / "xx" / name).mkdir(parents=True)
        module.main(
            [
                *options.split(),
                "--cpu",
                "--shorthand",
                "xx_tiny",
                "--save_dir",
                str(folder / "xx" / name),
                "--save_name",
                "tiny.pt",
            ]
        )
        resources[name] = {"tiny": {"md5": hashlib.md5((folder / "xx" / name / "tiny.pt").read_bytes()).hexdigest()}}
    write(folder / "resources.json", json.dumps({"url": folder.as_uri(), "xx": resources}))


@pytest.fixture(scope="module")
def stanza_models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stanza")
    with chdir(folder):
        train_stanza(folder)
    return folder


@pytest.fixture
def tiny_stanza(stanza_models, monkeypatch):
    import stanza

    # STANZA_RESOURCES_DIR is read on import, which another test may have done.
    monkeypatch.setattr(stanza, "Pipeline", partial(stanza.Pipeline, dir=str(stanza_models)))
    return load_parser("stanza:xx")


def test_stanza_with_tiny_models(tiny_stanza):
    check_adapter("stanza:xx")


def test_stanza_expands_multiword_tokens(tiny_stanza):
    parsed = without_rules(tiny_stanza)("we left zum")
    assert forms(parsed) == ["we left zu dem"]
    assert "\n3-4\tzum\t" in parsed


@pytest.mark.parametrize("length", [250, 1_500])
def test_stanza_keeps_a_long_token(tiny_stanza, length):
    address = "http://example.org/" + "a" * length
    parsed = without_rules(tiny_stanza)(f"we booked {address} rooms")
    assert column(parsed, 1)[2] == column(parsed, 2)[2] == address


def test_stanza_is_not_held_up_by_a_huge_token(tiny_stanza):
    assert forms(without_rules(tiny_stanza)("we " + "a" * 500_000)) == ["we " + "a" * 500_000]


def test_stanza_tags_only_the_sentences_without_tags(tiny_stanza):
    tagged, untagged = trees("we/X left/SYM"), trees("we left")
    assert column(tiny_stanza.parse(tagged + untagged), 3) == ["X", "SYM", "PRON", "VERB"]
    assert tiny_stanza.parse(untagged + tagged) == tiny_stanza.parse(untagged) + tiny_stanza.parse(tagged)


def test_stanza_tags_only_the_word_without_tags(tiny_stanza):
    assert column(tiny_stanza.parse(trees("we left/SYM")), 3) == ["PRON", "SYM"]


@pytest.mark.parametrize("feats", ["pl|nom", "Number=Plur|nom", "a=b=c", "|"])
def test_stanza_parses_words_with_odd_features(tiny_stanza, feats):
    given = sentence_of(["we", "we", "PRON", "_", feats], ["left", "leave", "VERB"])
    parsed = without_rules(tiny_stanza)(given)
    assert stripped(parsed) == given
    assert column(parsed, 6).count("0") == 1


def test_stanza_refuses_a_sentence_that_could_exhaust_memory(tiny_stanza):
    with pytest.raises(ParserError, match=r"more than 1,000 words.*has 1,001"):
        tiny_stanza.parse(sentence_of(*[["we"]] * 1_001))


def test_a_failure_inside_stanza_is_reported(tiny_stanza, monkeypatch):
    def fail(*arguments, **options):
        raise RuntimeError("out of memory")

    monkeypatch.setattr("stanza.pipeline.depparse_processor.DepparseProcessor.process", fail)
    with pytest.raises(ParserError, match=r"Stanza \(xx\) failed.*out of memory"):
        tiny_stanza.parse(trees("we left"))


@pytest.fixture
def loaded_stanza(tiny_stanza):
    import stanza

    return partial(stanza.Pipeline, "xx", download_method=None, logging_level="ERROR")


def without_arcs(document):
    return [[word | {"head": 0, "deprel": ""} for word in sentence] for sentence in document.to_dict()]


def test_a_loaded_stanza_pipeline_gives_documents(loaded_stanza):
    nlp = loaded_stanza()
    rule = {"name": "fillers", "type": "remove", "match": {"form": "uh"}, "restore": {"deprel": "vocative"}}
    rules = tt.load_rules({"rules": [rule]})
    parse, text = rules.wrap(nlp), "we left zum\n\nwe booked  uh two rooms"
    plain, document = nlp(text), parse(text)
    assert (document.text, without_arcs(document)) == (text, without_arcs(plain))
    assert document.sentences[0].to_dict() == plain.sentences[0].to_dict()
    labels = [word.deprel for word in nlp("we booked two rooms").iter_words()]
    assert [label for _, label, _ in document.sentences[1].dependencies] == [*labels[:2], "vocative", *labels[2:]]

    tokenized = loaded_stanza(processors="tokenize")(text)
    several = parse([text, "", plain, tokenized])
    assert [one.to_dict() for one in several] == [document.to_dict(), [], document.to_dict(), document.to_dict()]
    assert plain.to_dict() == nlp(text).to_dict() != document.to_dict()
    marked = rules.wrap(nlp, mark=True)(text)
    assert [word.text for word in marked.iter_words() if "Removed=fillers" in (word.misc or "")] == ["uh"]


def test_a_loaded_stanza_pipeline_does_as_its_name_does(loaded_stanza, tiny_stanza):
    nlp, rules, untagged = loaded_stanza(), tt.load_rules(REFERENCE), trees("uh we left")
    for given in (TEST, tt.Utterance(1, "uh we left zum")):
        assert rules.wrap(nlp)(given) == rules.wrap(tiny_stanza)(given)
    tagger = loaded_stanza(processors="tokenize,pos,lemma")
    assert column(rules.wrap(nlp, tagger=tagger)(untagged), 3)[1:] == ["PRON", "VERB"]
    with pytest.raises(tt.UsageError, match="Add depparse"):
        rules.wrap(tagger)("we left")
    fitted = tt.load_rules("speech/universal").fit(read(TRAIN) * 3, parser=nlp)
    assert fitted.settings.chooser.parser == tiny_stanza.identity
    assert [word.head for word in fitted.wrap(nlp)("uh we left").iter_words()].count(0) == 1


def test_a_stanza_pipeline_for_text_that_has_its_tokens(loaded_stanza):
    parse = tt.load_rules("speech/english").wrap(loaded_stanza(tokenize_pretokenized=True))
    assert [len(sentence.dependencies) for sentence in parse("we we left\nshe left").sentences] == [3, 2]


@pytest.fixture(params=["english", "tiny_stanza"])
def adapter(request):
    return request.getfixturevalue(request.param)


def test_empty_batches(adapter):
    assert adapter.parse("") == adapter.tag("") == ""
    assert adapter.tokenize([]) == []
    assert adapter.tokenize(["", " "]) == [[], []]


def test_tokens_hold_all_of_the_text_and_no_whitespace(adapter):
    utterances = ["\x80", "we\x80left \x81", " we \t left\n\nearly ", "<UNK> _ | # \u200b"]
    for utterance, tokens in zip(utterances, adapter.tokenize(utterances), strict=True):
        assert "".join(token.text for token in tokens) == "".join(utterance.split())


@pytest.mark.parametrize(
    "word", [[""], [" "], ["\xa0"], ["a b"], ["_"], ["we", "", "", "", ""], ["we", "_", "Pp-1", "|"]]
)
def test_odd_words_get_a_tree(adapter, word):
    parsed = adapter.parse(sentence_of(word, ["left", "leave", "VERB"]))
    assert column(parsed, 6).count("0") == 1
    assert "SPACE" not in column(parsed, 3)
