"""The fifth law: rules that consult the parser leave it what it copes with."""

import re

import pytest
from helpers import CHAIN, arcs, chain_parser, cli, forms, rules, stripped, trees, write

import treetransform as tt

FILLERS = {"type": "remove", "blind": {"lower": ["uh", "um"]}, "restore": {"attach": "next", "deprel": "vocative"}}
CONSULTING = {**FILLERS, "stand_down": True}


class Parser:
    """Hangs each word on the one before it, and has its own label for some forms."""

    def __init__(self, **labels):
        self.labels = labels
        self.seen = []

    def __call__(self, text):
        self.seen += forms(text)
        sentences = list(tt.read(chain_parser(text)))
        for word in (word for sentence in sentences for word in sentence.words[1:]):
            word.deprel = self.labels.get(word.form, "dep")
        return "".join(sentence.to_conllu() for sentence in sentences)


@pytest.mark.parametrize("label", ["discourse", "discourse:filler", "reparandum", "punct"])
def test_a_parser_that_sets_the_words_aside_keeps_its_parse(label):
    parser = Parser(uh=label)
    assert arcs(rules(CONSULTING).wrap(parser)(trees("we uh left"))) == [f"0:root 1:{label} 2:dep"]
    assert parser.seen == ["we uh left"]


def test_a_parser_that_does_not_know_the_words_gets_the_sentence_again_without_them():
    parser = Parser()
    assert arcs(rules(CONSULTING).wrap(parser)(trees("we uh left"))) == ["0:root 3:vocative 1:dep"]
    assert parser.seen == ["we uh left", "we left"]


def test_a_word_inside_a_reparandum_is_set_aside():
    parser = Parser(went="reparandum")
    rules(CONSULTING).wrap(parser)(trees("we went uh"))
    assert parser.seen == ["we went uh"]


@pytest.mark.parametrize(("sentence", "parses"), [("we uh uh um left", 1), ("we uh um left", 2)])
def test_more_than_half_of_the_words_must_be_set_aside(sentence, parses):
    parser = Parser(uh="discourse")
    rules(CONSULTING).wrap(parser)(trees(sentence))
    assert len(parser.seen) == parses


def test_marks_that_a_pattern_finds_do_not_outvote_a_word():
    parser = Parser(**{"…": "punct"})
    rules({**CONSULTING, "blind": {"lower": ["uh", "…"]}}).wrap(parser)(trees("we … uh … left"))
    assert parser.seen == ["we … uh … left", "we left"]


def test_rules_that_do_not_ask_are_applied_as_written():
    parser = Parser(uh="discourse")
    rules(FILLERS).wrap(parser)(trees("we uh left"))
    assert parser.seen == ["we left"]


def test_the_other_rules_act_in_both_parses():
    parser = Parser()
    rules({"type": "substitute", "set": {"form": {"case": "lower"}}}, CONSULTING).wrap(parser)(trees("We uh left"))
    assert parser.seen == ["we uh left", "we left"]


def test_a_parser_that_was_trained_on_the_rules_is_not_consulted():
    parser = Parser(uh="discourse")
    rules(CONSULTING).wrap(parser, retrained=True)(trees("we uh left"))
    assert parser.seen == ["we left"]


def test_the_labels_of_another_scheme_count_unless_they_say_nothing():
    ruleset = rules(CONSULTING, labels={"discourse": "intj", "reparandum": "dep"})
    parser = Parser(uh="intj")
    ruleset.wrap(parser)(trees("we uh left | we um left"))
    assert parser.seen == ["we uh left", "we um left", "we left"]


def test_each_sentence_is_judged_alone_whatever_its_company():
    sentences = ["we uh left", "they um stayed", "all is well", "um so uh", "go um home"] * 700
    parse = rules(CONSULTING).wrap(Parser(uh="discourse"))
    alone = {sentence: arcs(parse(trees(sentence)))[0] for sentence in set(sentences)}
    assert arcs(parse(trees(" | ".join(sentences)))) == [alone[sentence] for sentence in sentences]


def test_turns_and_pieces_keep_their_places():
    ruleset = rules({"type": "join", "by": ["speaker"]}, CONSULTING, {"type": "split", "blind": {"lower": "then"}})
    text = trees("@A we left | @A and uh then ran | @B you um did | @B then stop | @A no")
    parser = Parser(uh="discourse")
    result = ruleset.wrap(parser)(text)
    assert stripped(result) == text
    assert parser.seen[-2:] == ["you did", "then stop"]
    assert ["vocative" in tree for tree in arcs(result)] == [False, False, True, False, False]


def test_run_counts_the_sentences_that_it_left_to_the_parser():
    write("in.conllu", trees("we uh left | we um left | we left"))
    write("rules.yaml", "rules: [{type: remove, stand_down: true, blind: {lower: [uh, um]}}]")
    parser = f"{CHAIN} | sed '/\tuh\t/s/dep/discourse/'"
    summary = cli("run", "in.conllu", "-r", "rules.yaml", "--parser", parser).err
    assert re.search(
        r"1 words removed.*\n1 sentences parsed again.*\n1 sentences left to the parser", summary, re.DOTALL
    )


def test_the_rescue_of_the_plain_parse_says_that_it_is_not_the_result():
    write("in.conllu", trees("we uh left"))
    said = cli("run", "in.conllu", "-r", "speech/universal", "--parser", f"{CHAIN} | sed s/we/you/", status=1).err
    assert "treetransform restore" in said
    assert "one of several" in said


def test_the_shipped_set_leaves_a_parser_of_speech_alone():
    text, parser = trees("we uh left [laughter]"), Parser(**{"uh": "discourse", "[laughter]": "punct"})
    assert tt.load_rules("speech/universal").wrap(parser)(text) == rules().wrap(parser)(text)
