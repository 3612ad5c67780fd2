"""Words, sentences, and the kinds of value that go in and come out."""

import pickle

import conllu
import pytest
from helpers import CASES, EXAMPLES, REFERENCE, arcs, chain_parser, column, forms, read, rules, trees

import treetransform as tt

TEXT = "# sent_id = a\n" + trees("we/PRON/2:nsubj/lemma=we/Case=Nom left/VERB/0:root early/ADV/2:advmod")
HOOK = tt.load_rules({"rules": [{"type": "remove", "match": {"form": "uh"}}]}).wrap(chain_parser)


def test_a_word_has_names_for_its_cells():
    we, left, early = next(tt.read(TEXT))
    assert (we.id, we.form, we.lemma, we.upos, we.feats, we.head, we.deprel) == (
        1,
        "we",
        "we",
        "PRON",
        {"Case": "Nom"},
        2,
        "nsubj",
    )
    assert (we.parent, left.parent, left.children, we[1]) == (left, None, [we, early], "we")
    assert next(tt.read(trees("go")))[0].head is None


def test_a_word_can_be_changed():
    [sentence] = tt.read(TEXT)
    we, left, early = sentence
    assert len(left.children) == 2
    early.parent = we
    assert we.children == [early]
    early[6:8] = "2", "obl"
    assert we.children == []
    we.form, we.head, left.feats = "they", 3, {"Tense": "Past", "Mood": "Ind"}
    we.feats["Animacy"] = "Hum"
    del we.feats["Case"]
    early.misc["Gloss"] = "soon"
    assert sentence.to_conllu() == "# sent_id = a\n" + trees(
        "they/PRON/3:nsubj/lemma=we/Animacy=Hum left/VERB/0:root/Mood=Ind/Tense=Past early/ADV/2:obl/misc.Gloss=soon"
    )
    we.children = [early]
    assert early.head == 1


def test_a_word_refuses_what_would_break_the_format():
    [word, *_], [other, *_] = tt.read(TEXT * 2)
    with pytest.raises(tt.DataError, match="cannot write"):
        word.form = "a\tb"
    with pytest.raises(tt.DataError, match="cannot write"):
        word.feats["Case"] = "a|b"
    with pytest.raises(ValueError, match="another sentence"):
        word.parent = other


def test_a_sentence_is_a_sequence_with_equality_and_a_repr():
    first, second, third = tt.read(TEXT * 2 + trees("go"))
    assert (len(first), [word.form for word in first[1:]]) == (3, ["left", "early"])
    assert first == second != third
    assert (repr(first), repr(first[0])) == ("<Sentence a 'we left early'>", "<Word 1 'we'>")
    copy = pickle.loads(pickle.dumps(first))
    assert copy == first
    assert copy[0].parent is copy[1]


def test_records():
    first, *others = tt.records(CASES / "plus.conllup")
    assert first == {
        **dict.fromkeys(["lemma", "xpos", "feats", "deps", "misc"]),
        "sentence": 1,
        "sent_id": "a",
        "id": 1,
        "form": "uh",
        "upos": "INTJ",
        "head": 3,
        "deprel": "discourse",
        "speech:speaker": "A",
    }
    assert others[-1]["sentence"] == 2


@pytest.mark.parametrize("load", [lambda text: list(tt.read(text)), conllu.parse])
def test_further_columns_are_kept(load):
    text = read(CASES / "plus.conllup")
    ruleset = tt.load_rules(REFERENCE)
    output, log = ruleset.apply(load(text))
    assert output == load(ruleset.apply(text)[0])
    assert tt.restore(output, log) == load(text)
    assert [record["speech:speaker"] for record in tt.records(HOOK(load(text)[1:]))] == [
        record["speech:speaker"] for record in tt.records(text) if record["sentence"] == 2
    ]


def test_tokens_are_read_by_key():
    tokens = [{"upos": "INTJ", "lemma": "uh", "form": "uh", "id": 1}, {"form": "go"}]
    parsed = HOOK(conllu.TokenList([conllu.Token(token) for token in tokens]))
    assert [(token["form"], token["lemma"], token["upos"], token["head"]) for token in parsed] == [
        ("uh", "uh", "INTJ", 2),
        ("go", "_", "_", 0),
    ]


def test_an_empty_utterance_gives_nothing():
    assert [sentence.meta("sent_id") for sentence in tt.read(HOOK(["hi", "", "uh go"]))] == ["1", "3"]
    assert HOOK([""]) == HOOK("") == ""


def test_the_hook_takes_any_iterable_and_gives_its_kind_back():
    assert HOOK(text for text in ["hi", "uh go"]) == HOOK(["hi", "uh go"])
    parsed = HOOK(tuple(tt.read(trees("hi | uh go"))))
    assert parsed == tuple(tt.read(trees("hi/0:root | uh/2:dep go/0:root")))
    assert [len(tokens) for tokens in HOOK([conllu.TokenList(), *conllu.parse(trees("uh go"))])] == [0, 2]


def test_lists_of_forms_and_of_conllu_strings():
    assert [[word.head for word in sentence] for sentence in HOOK([["uh", "New York"], [], ["hi"]])] == [
        [2, 0],
        [],
        [0],
    ]
    assert HOOK([trees("uh go").rstrip(), "", trees("a | b")]) == [
        trees("uh/2:dep go/0:root"),
        "",
        trees("a/0:root | b/0:root"),
    ]
    output, log = rules({"type": "remove", "match": {"form": "early"}}).apply([TEXT, TEXT])
    assert list(map(forms, output)) == [["we left"]] * 2
    assert tt.restore(output, log) == [TEXT, TEXT]


@pytest.mark.parametrize("value", [5, [5], ["a", ["b"]], [["a\tb"]]])
def test_other_values_are_refused(value):
    with pytest.raises(tt.UsageError):
        HOOK(value)


def test_a_second_pass_makes_its_language_model_as_run_does():
    hook = tt.load_rules("scramble/arguments").wrap(chain_parser, second_pass=True, retrained=True)
    test = read(EXAMPLES / "test.conllu")
    assert arcs(hook(test)) == arcs(chain_parser(test))


def test_the_hook_can_be_pickled(model):
    utterance = ["uh Mira left"]
    fitted = tt.load_rules("speech/universal").fit(EXAMPLES / "train.conllu").wrap(chain_parser, fallback=True)
    for hook in (HOOK, fitted, tt.load_model(model)):
        parsed = hook(utterance)
        assert pickle.loads(pickle.dumps(hook))(utterance) == parsed
        assert column(parsed, 6).count("0") == 1
