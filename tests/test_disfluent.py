"""What the unfitted speech sets take out for a parser, whatever the tokeniser."""

import re
from collections import Counter

import pytest
from helpers import SHARED, arcs, chain_parser, forms, trees

import treetransform as tt
from treetransform.parsers.base import Parser, Token
from treetransform.pipeline.utterances import tokenized
from treetransform.transcripts.utterance import utterances_of

SETS = {"en": "speech/english", "fr": "speech/french", "de": "speech/german"}
OWN_LINES = [
    ("en", "Well, the the train, uh, left.", "the train, left."),
    ("en", "we don't, we don't know, yeah.", "we don't know."),
    ("en", "I want um I want a se-, seat", "I want a seat"),
    ("en", "we [laughter] went home", "we went home"),
    ("en", "ask [name:personal] about it (2010)", "ask [name:personal] about it (2010)"),
    ("en", "I love it, it's great", "I love it, it's great"),
    ("en", "I told you you were in in time", "I told you you were in in time"),
    ("en", "well water is in room five oh two", "well water is in room five oh two"),
    ("fr", "bah c'est c'est le le train, hein", "c'est le train"),
    ("fr", "vous vous trompez, Ben", "vous vous trompez, Ben"),
    ("de", "naja, wir wir sind im im Zug", "wir sind im Zug"),
    ("de", "wir ziehen um, weil er das das will", "wir ziehen um, weil er das das will"),
]


def shared_lines():
    path = SHARED / "faults/disfluent.tsv"
    if not path.is_file():
        return [pytest.param("", "", "", marks=pytest.mark.skip(reason="needs ../shared/faults/disfluent.tsv"))]
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()[1:]]


class Shredder(Parser):
    """It cuts off every mark, and cuts contractions as UD does."""

    def tokenize(self, utterances):
        found = [list(re.finditer(r"(\w+?(?=n't)|n't|c'|\w+|'\w+|\S)( ?)", text)) for text in utterances]
        return [[Token([[match[1]]], match[1], bool(match[2])) for match in matches] for matches in found]


def fluent(name, utterance, tokenizer):
    ruleset = tt.load_rules(name)
    text = "".join(tokenized(utterances_of([utterance]), tokenizer, ruleset.settings.keep_whole))
    output, log = ruleset.apply(text, blind=True)
    assert tt.restore(output, log) == text
    return forms(output)[0]


def letters(text):
    return "".join(text.split())


def words_of(text):
    return Counter(re.findall(r"\w+", text))


each_tokenizer = pytest.mark.parametrize("tokenizer", [Parser(), Shredder()], ids=["spaces", "shredder"])
each_line = pytest.mark.parametrize(("language", "utterance", "wanted"), OWN_LINES + shared_lines())


@each_tokenizer
@each_line
def test_the_set_of_the_language_gives_the_fluent_text(language, utterance, wanted, tokenizer):
    assert letters(fluent(SETS[language], utterance, tokenizer)) == letters(wanted)


@each_tokenizer
@each_line
def test_content_words_stay_in_any_language(language, utterance, wanted, tokenizer):
    found = fluent("speech/universal", utterance, tokenizer)
    assert words_of(found) >= words_of(" ".join(token.text for token in tokenizer.tokenize([wanted])[0]))
    if utterance == wanted:
        assert letters(found) == letters(wanted)


@pytest.mark.parametrize("words", ["dat is een huis", "Auge um Auge", "um , dois , três", "we [laughter] were late"])
def test_words_that_look_like_disfluencies_stay(words):
    output, _ = tt.load_rules("speech/universal").apply(trees(words), blind=True)
    assert forms(output) == [words.replace(" [laughter]", "")]


@pytest.mark.parametrize("name", ["speech/universal", *SETS.values(), "speech/slovenian"])
@pytest.mark.parametrize("words", ["Yes/INTJ ./PUNCT", "Okay/INTJ ,/PUNCT bye/INTJ ./PUNCT", "uh/INTJ ,/PUNCT"])
def test_an_utterance_of_interjections_stays_whole(name, words):
    assert forms(tt.load_rules(name).apply(trees(words), blind=True)[0]) == forms(trees(words))


@pytest.mark.parametrize("noise", ["[ laughter ]", "[ door slams ]", "( ( laughs ) )", "(( laughs ))", "( 0.5 )"])
def test_a_noise_that_arrives_cut_up_goes(noise):
    assert forms(tt.load_rules("speech/universal").apply(trees(f"we {noise} left"), blind=True)[0]) == ["we left"]


def test_a_repeated_multiword_token_goes_whole():
    lines = trees("I 'm I 'm leaving").splitlines(keepends=True)
    first, second = (f"{span}\tI'm" + "\t_" * 8 + "\n" for span in ("1-2", "3-4"))
    text = "".join([first, *lines[:2], second, *lines[2:]])
    output, _ = tt.load_rules("speech/english").apply(text, blind=True)
    assert re.findall(r"(?m)^([\d-]+)\t(\S+)", output) == [("1-2", "I'm"), ("1", "I"), ("2", "'m"), ("3", "leaving")]


def test_everything_comes_back_in_its_place():
    parsed = tt.load_rules("speech/universal").wrap(chain_parser)("I, uh, I wa- [noise] wanted it")
    assert forms(parsed) == ["I , uh , I wa- [noise] wanted it"]
    assert arcs(parsed) == ["5:reparandum 1:punct 5:discourse 3:punct 0:root 8:reparandum 5:punct 5:dep 8:dep"]
