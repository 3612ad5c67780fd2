"""The spaCy component, and the hook around a loaded spaCy pipeline. Run these with scripts/test-heavy."""

import os
import pickle
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from helpers import EXAMPLES, ROOT, cli, column, read, trees, write

import treetransform as tt

pytestmark = pytest.mark.heavy

TRAIN = EXAMPLES / "train.conllu"
FLIGHT = "a flight to Boston, uh, I mean, to Denver"
TURN = ["We missed the bus.", "Ann called a cab.", "It never came.", "So we walked home."]
TEXTS = [
    FLIGHT,
    "",
    " \n",
    " ".join(TURN),
    "Um, I, I, I think it's, it's fine.",
    "\n we [laughter] left  early\n\nwe wa- wanted to go to the\tuh to the coast ",
    "Um. Uh-huh. She had had enough of New York (0.5) [inaudible].",
    "um",
]
KEPT = ["ORTH", "SPACY", "LEMMA", "POS", "TAG", "MORPH", "ENT_IOB", "ENT_TYPE"]


@pytest.fixture(scope="module")
def spacy():
    import spacy

    import treetransform.spacy_factory  # noqa: F401  A checkout may have no entry point.

    return spacy


@pytest.fixture(scope="module")
def plain(spacy):
    return spacy.load("en_core_web_sm")


@pytest.fixture(scope="module")
def nlp(spacy):
    return with_rules(spacy.load("en_core_web_sm"), "speech/english")


@pytest.fixture(scope="module")
def rules():
    return tt.load_rules("speech/english")


def with_rules(nlp, rules, **options):
    nlp.add_pipe("treetransform", config={"rules": rules}, **options)
    return nlp


def arcs(doc):
    return [(token.head.i, token.dep_) for token in doc]


def results(docs):
    return [(doc.text, arcs(doc), doc._.fluent, [token._.removed for token in doc]) for doc in docs]


def parsed(nlp, text):
    """A Doc from words such as we/1/nsubj."""
    from spacy.tokens import Doc

    words, heads, labels = zip(*(word.split("/") for word in text.split(" ")), strict=True)
    return Doc(nlp.vocab, list(words), heads=list(map(int, heads)), deps=list(labels))


def run_python(code):
    """In a new process, where the package has the entry points of pyproject.toml."""
    points = tomllib.loads(read(ROOT / "pyproject.toml"))["project"]["entry-points"]["spacy_factories"]
    folder = Path("site/entry_points-1.dist-info")
    folder.mkdir(parents=True, exist_ok=True)
    write(folder / "METADATA", "Name: entry_points\nVersion: 1\n")
    write(folder / "entry_points.txt", "[spacy_factories]\n" + "".join(f"{k} = {v}\n" for k, v in points.items()))
    write("script.py", code)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), "site"])}
    result = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, env=environment)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_the_manuals_examples_run_in_a_new_process():
    blocks = re.findall(r"^```py\n(.*?)^```", read(ROOT / "docs/pipelines.md"), re.MULTILINE | re.DOTALL)
    assert len(blocks) == 2
    run_python("\n".join(blocks))


def test_other_users_of_spacy_load_next_to_nothing():
    code = "import spacy, sys; spacy.load('en_core_web_sm'); print(*sorted(m for m in sys.modules if 'treetr' in m))"
    assert run_python(code).split() == [
        f"treetransform{name}" for name in ("", ".errors", ".spacy_factory", ".version")
    ]


def test_the_api_loads_neither_library():
    code = "import sys, treetransform as tt; tt.load_rules('speech/english').wrap(str)"
    assert run_python(code + "; print({'spacy', 'stanza', 'torch'} & set(sys.modules))") == "set()\n"


def test_a_correction(nlp):
    doc = nlp(FLIGHT)
    assert doc._.fluent == "a flight to Denver"
    assert [token.text for token in doc if token._.removed is None] == ["a", "flight", "to", "Denver"]
    assert (doc[3]._.removed, doc[2].head.i, doc[2].dep_) == ("english-corrections", 10, "dep")
    assert [token.dep_ for token in doc if token._.removed is None] == ["det", "ROOT", "prep", "pobj"]


@pytest.mark.parametrize("text", TEXTS)
def test_only_the_trees_change(nlp, plain, rules, text):
    doc, before = nlp(text), plain(text)
    assert doc.to_array(KEPT).tolist() == before.to_array(KEPT).tolist()
    assert (doc.tensor == before.tensor).all()
    assert doc._.fluent == rules.clean(text).text
    assert "".join(token.text.strip() for token in doc if not token._.removed) == "".join(doc._.fluent.split())
    for sentence in doc.sents:
        assert sorted(sentence.root.subtree) == list(sentence)


def test_fluent_sentences_are_not_parsed_again(spacy, plain):
    seen = []

    @spacy.Language.component("watcher")
    def watcher(doc):
        seen.append(doc.text.strip())
        return doc

    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("watcher", before="parser")
    nlp.add_pipe("watcher", name="late")
    text = f"{TURN[0]} We wa- wanted a cab. {TURN[2]}"
    doc = with_rules(nlp, "speech/english")(text)
    assert seen == [text, text, "We wanted a cab."]
    assert arcs(doc[:5]) + arcs(doc[-4:]) == arcs(plain(text)[:5]) + arcs(plain(text)[-4:])


def test_a_sentence_boundary_inside_a_disfluency_goes(nlp):
    doc = parsed(nlp, "we/1/nsubj went/1/ROOT to/1/prep the/2/pobj uh/5/intj to/5/ROOT the/7/det coast/5/pobj")
    doc = nlp.get_pipe("treetransform")(doc)
    assert len(list(doc.sents)) == 1
    assert arcs(doc)[5:] == [(1, "prep"), (7, "det"), (5, "pobj")]


@pytest.mark.parametrize(
    "text",
    [
        "we/1/nsubj left/1/ROOT um/1/intj it/4/nsubj rained/4/ROOT",
        "Um/0/ROOT ./0/punct It/3/nsubj rained/3/ROOT",
        "we/1/nsubj left/1/ROOT um/1/dobj \n/2/dep it/5/nsubj rained/5/ROOT",
    ],
)
def test_other_boundaries_stay(nlp, text):
    doc = nlp.get_pipe("treetransform")(parsed(nlp, text))
    assert [len(sentence) for sentence in doc.sents] == [len(doc) - 2, 2]


def test_what_is_kept_whole_is_one_word_and_whitespace_is_none(nlp):
    doc = parsed(nlp, "\t/2/dep we/2/nsubj [/2/ROOT laughter/2/dobj ]/2/dep \n/2/dep left/5/acl")
    assert arcs(nlp.get_pipe("treetransform")(doc)) == [
        *[(1, "dep"), (6, "nsubj")],
        *[(3, "punct"), (6, "punct"), (3, "punct"), (3, "dep")],
        (6, "ROOT"),
    ]


def test_merged_tokens_stay(spacy):
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("merge_entities")
    doc = with_rules(nlp, "speech/english")("we wa- wanted to see New York")
    assert (doc[-1].text, doc[-1].head.text, doc[0].head.text) == ("New York", "see", "wanted")


def test_without_a_parser_there_is_only_the_fluent_text(spacy, nlp):
    with nlp.select_pipes(disable=["parser"]):
        docs = [nlp(FLIGHT)]
    docs += [with_rules(spacy.blank("en"), ["speech/english"])(FLIGHT), nlp(FLIGHT, disable=["parser"])]
    assert [(doc._.fluent, doc.has_annotation("DEP")) for doc in docs] == [("a flight to Denver", False)] * 3
    assert nlp(FLIGHT)[2].head.i == 10


def test_ahead_of_the_parser_it_warns(spacy, plain):
    nlp = with_rules(spacy.load("en_core_web_sm"), "speech/english", first=True)
    with pytest.warns(UserWarning, match="after='parser'"):
        doc = nlp(FLIGHT)
    assert (doc._.fluent, arcs(doc)) == ("a flight to Denver", arcs(plain(FLIGHT)))


def test_rules_that_read_tags_get_them(spacy):
    nlp = with_rules(spacy.load("en_core_web_sm"), {"rules": [{"type": "remove", "match": {"upos": "ADJ"}}]})
    assert nlp("we saw a big dog")._.fluent == "we saw a dog"


def test_wrong_rules_fail_at_first_use(spacy):
    with pytest.raises(tt.RuleError, match="Did you mean 'speech/english'"):
        with_rules(spacy.blank("en"), "speech/englsh")("we left")


def test_batches_and_processes_change_nothing(nlp):
    expected = results(map(nlp, TEXTS))
    assert results(nlp.pipe(TEXTS, batch_size=3)) == expected
    assert results(nlp.pipe(TEXTS, batch_size=3, n_process=2)) == expected


def test_spawned_processes():
    code = f"""import multiprocessing, spacy
if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("treetransform", config={{"rules": "speech/english"}})
    for doc in [nlp({FLIGHT!r}), *nlp.pipe([{FLIGHT!r}] * 2, n_process=2, batch_size=1)]:
        print(doc._.fluent, doc[2].head.i, doc[3]._.removed)"""
    assert run_python(code) == "a flight to Denver 10 english-corrections\n" * 3


def test_a_docbin_keeps_it_all(spacy, nlp):
    docs = list(nlp.pipe(TEXTS))
    data = spacy.tokens.DocBin(docs=docs, store_user_data=True).to_bytes()
    assert results(spacy.tokens.DocBin().from_bytes(data).get_docs(spacy.blank("en").vocab)) == results(docs)


def test_a_saved_pipeline_holds_its_fitted_rules_and_chooser(spacy, plain, nlp, rules):
    write("spoken.conllu", read(TRAIN) * 3)
    fitted = rules.fit(Path("spoken.conllu"), parser=plain, tagger=plain)
    assert fitted.settings.chooser.tables
    fitted.save("fitted")
    original = with_rules(spacy.load("en_core_web_sm"), "fitted")
    shutil.rmtree("fitted")
    expected = results(original.pipe(TEXTS))
    assert expected == results(fitted.wrap(plain)(TEXTS))
    assert "obj" in [token.dep_ for token in original(TURN[0])]  # the treebank's label, where spaCy has dobj

    original.to_disk("saved")
    spacy.load("saved").to_disk("saved")
    assert results(spacy.load("saved").pipe(TEXTS)) == expected
    from_bytes = spacy.util.load_model_from_config(original.config).from_bytes(original.to_bytes())
    assert results(from_bytes.pipe(TEXTS)) == expected
    assert results(pickle.loads(pickle.dumps(from_bytes)).pipe(TEXTS)) == expected


def test_the_hook_gives_what_the_component_gives(plain, nlp, rules):
    before = plain.config.to_str(), plain.pipe_names
    parse, expected = rules.wrap(plain), results(nlp.pipe(TEXTS))
    assert results(map(parse, TEXTS)) == results(parse(TEXTS)) == results(parse(iter(TEXTS))) == expected
    assert results(parse(plain.pipe(TEXTS))) == results(parse(map(plain.make_doc, TEXTS))) == expected
    assert results(pickle.loads(pickle.dumps(parse))(TEXTS)) == expected
    assert [entity.text for entity in parse(FLIGHT).ents] == ["Boston", "Denver"]
    assert parse([]) == []
    assert (plain.config.to_str(), plain.pipe_names) == before


def test_the_hook_copies_a_doc(plain, rules):
    doc = plain(FLIGHT)
    doc.spans["cities"], doc.cats = [doc[3:4]], {"travel": 1.0}
    result = rules.wrap(plain)(doc)
    assert (result.spans["cities"][0].text, result.cats, result[2].head.i) == ("Boston", {"travel": 1.0}, 10)
    assert (arcs(doc), doc._.fluent) == (arcs(plain(FLIGHT)), None)


def test_the_hooks_rules_take_the_place_of_the_components(plain, nlp):
    parse = tt.load_rules({"rules": []}).wrap(nlp)
    assert results([parse(FLIGHT)]) == [(FLIGHT, arcs(plain(FLIGHT)), FLIGHT, [None] * 12)]
    assert [token._.removed for token in parse(nlp(FLIGHT))] == [None] * 12


def test_other_inputs_give_what_they_give_by_name(plain, rules):
    loaded, named = rules.wrap(plain), rules.wrap("spacy:en_core_web_sm")
    text = trees("we wa- wanted it")
    for given in (
        text,
        text.encode(),
        [text, ""],
        TRAIN,
        [["we", "left"]],
        list(tt.read(text)),
        tt.Utterance(1, FLIGHT),
    ):
        assert loaded(given) == named(given)
    assert column(loaded(text), 6) == ["3", "3", "0", "3"]


def test_the_hook_takes_tags(plain):
    rules = tt.load_rules({"rules": [{"type": "remove", "match": {"form": "to"}}]})
    assert rules.wrap(plain)("we want to work")[3].pos_ == "VERB"
    assert rules.wrap(plain, take="upos,feats")("we want to work")[3].pos_ == "NOUN"


def test_the_hook_falls_back(plain, caplog):
    def broken(text):
        raise RuntimeError("no tags today")

    doc = tt.load_rules("speech/english").wrap(plain, tagger=broken, fallback=True)(FLIGHT)
    assert arcs(doc) == arcs(plain(FLIGHT))
    assert "no tags today" in caplog.text


def test_each_sentence_of_a_turn_gets_the_arcs_that_spacy_gives_it(plain):
    write("turn.txt", " ".join(TURN) + "\n")
    command = ["run", "turn.txt", "--text", "--parser", "spacy:en_core_web_sm", "-r", "speech/english"]
    apart = [[(word.head, word.deprel) for word in one] for one in tt.read(cli(*command, "--sentences").out)]
    assert apart == [
        [(0, "root") if token.dep_ == "ROOT" else (token.head.i + 1, token.dep_) for token in plain(text)]
        for text in TURN
    ]
    [whole] = tt.read(cli(*command).out)
    expected = apart[0].copy()
    for sentence in apart[1:]:
        expected += [(head + len(expected), label) if head else (2, "parataxis") for head, label in sentence]
    assert [(word.head, word.deprel) for word in whole] == expected


def test_a_null_character_does_not_stop_the_pipeline(nlp):
    doc = nlp("um we we left the o\0ce")
    assert doc._.fluent == "we left the o\0ce"
    assert doc[2].head.text == "left"
