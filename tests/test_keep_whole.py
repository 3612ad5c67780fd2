"""`keep_whole`: stretches of plain text that stay one word under any tokeniser."""

import re

import pytest
from helpers import CHAIN, EXAMPLES, chain_parser, cli, column, forms, rules, write

import treetransform as tt
from treetransform.parsers.base import Parser, Token
from treetransform.pipeline.utterances import tokenized
from treetransform.transcripts.utterance import utterances_of

NOISE = r"\[.+?\]"


class Tagger(Parser):
    """It cuts off every mark, and tags each token with its place."""

    def tokenize(self, utterances):
        found = [enumerate(re.findall(r"(\w+|\S)( ?)", f"{text} ")) for text in utterances]
        return [[Token([[form, form, f"T{at}"]], form, bool(space)) for at, (form, space) in own] for own in found]


def conllu(line, tokenizer, *patterns):
    return "".join(tokenized(utterances_of([line]), tokenizer, patterns))


@pytest.mark.parametrize("tokenizer", [Parser(), Tagger()])
def test_a_match_is_one_word_and_the_spacing_is_the_lines(tokenizer):
    text = conllu("we[door slams], left [a][b]", tokenizer, NOISE)
    assert column(text, 1) == ["we", "[door slams]", ",", "left", "[a]", "[b]"]
    assert [cell == "_" for cell in column(text, 9)] == [False, False, True, True, False, True]


def test_the_other_words_are_tagged_in_their_context():
    assert column(conllu("we [noise] left", Tagger(), NOISE), 3) == ["T0", "X", "T4"]
    assert column(conllu("we [a noise] left", Parser(), NOISE), 3) == ["_", "_", "_"]


def test_of_two_matches_the_first_and_longest_counts():
    assert column(conllu("a b c d", Parser(), "a b", "a b c", "c d"), 1) == ["a b c", "d"]


def test_an_empty_match_is_no_word():
    assert column(conllu("we left", Parser(), "x*", " "), 1) == ["we", "left"]


def test_a_tokeniser_that_respells_keeps_its_tokens():
    class Respelling(Tagger):
        def tokenize(self, utterances):
            return super().tokenize([text.replace("&", "and") for text in utterances])

    assert forms(conllu("you & [me]", Respelling(), NOISE)) == ["you and [ me ]"]


def test_run_and_the_hook_use_it():
    line, words = "we ((laughs)) wa-, left (0.5)", ["we ((laughs)) wa- , left (0.5)"]
    assert forms(cli("run", write("in", line), "--text", "-r", "speech/universal", "--parser", CHAIN).out) == words
    assert forms(tt.load_rules("speech/universal").wrap(chain_parser)(line)) == words


def test_a_fitted_folder_keeps_it():
    cli("fit", EXAMPLES / "train.conllu", "-r", "speech/universal", "-o", "fitted")
    assert tt.load_rules("fitted").settings.keep_whole == tt.load_rules("speech/universal").settings.keep_whole != []


def test_a_bad_expression_is_refused():
    with pytest.raises(tt.RuleError, match="bad regular expression"):
        rules(keep_whole=["["])
