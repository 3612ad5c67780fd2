"""Patterns on enhanced arcs, crossing arcs, the edges of subtrees, distance and identity."""

import pytest
from helpers import rules, trees

import treetransform as tt
from treetransform.rulefiles.load import load_pattern

SENTENCE = trees(
    "a/2:det/deps=2:det man/3:nsubj/deps=3:nsubj|6:nsubj came/0:root/deps=0:root today/3:obl/deps=3:obl:tmod "
    "who/6:nsubj/deps=2:ref sings/2:acl/deps=2:acl"
)


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ("{enhanced_parent: {form: sings}}", "man"),
        ("{enhanced_child: {via: nsubj}}", "came sings"),
        ("{enhanced_child: {via: {regex: 'obl:.*'}, form: today}}", "came"),
        ("{parent: {name: head}, enhanced_parent: {is_not: head}}", "man who"),
        ("{edeprel: [ref, root]}", "came who"),
        ("{projective: false}", "sings"),
        ("{projective: true, parent: {form: man}}", "a"),
        ("{leftmost: {form: a}}", "a man came"),
        ("{rightmost: {form: sings, is_not: word}}", "man came"),
        ("{leftmost_of: {deprel: acl}}", "who"),
        ("{rightmost_of: {deprel: nsubj}}", "who sings"),
        ("{parent: {distance: {at_least: 2}}}", "sings"),
        ("{form: a, next: {name: n}, later: {form: today, distance: {to: n, at_least: 2, at_most: 2}}}", "a"),
        ("{child: {name: one}, all: [{child: {is_not: [one, word]}}]}", "man came"),
        ("{parent: {name: head}, next: {is: head}}", "a man who"),
    ],
)
def test_what_a_pattern_finds(pattern, words):
    assert " ".join(word[1] for word in load_pattern(pattern).find(next(tt.read(SENTENCE)))) == words


def test_arcs_cross_if_each_has_one_end_under_the_other():
    sentence = next(tt.read(trees("a/3:x b/4:x c/0:root d/3:x e/3:x")))
    for pattern, words in {"{crosses: {}}": "abe", "{crosses: {form: a}}": "b", "{projective: false}": "b"}.items():
        assert "".join(word[1] for word in load_pattern(pattern).find(sentence)) == words


@pytest.mark.parametrize(
    "pattern", [{"edeprel": "ref"}, {"enhanced_parent": {}}, {"leftmost": {}}, {"projective": True}]
)
def test_these_test_the_tree(pattern):
    with pytest.raises(tt.RuleError, match="tests the tree"):
        rules({"type": "mirror", "match": pattern}).apply(SENTENCE, blind=True)


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("{distance: 3}", "takes a name and a bound"),
        ("{distance: {at_most: near}}", "whole number"),
        ("{distance: {at_most: 1, from: word}}", "unknown key 'from'"),
        ("{distance: {at_most: 1, at_least: 2}}", "is more than"),
        ("{is_not: other}", "no word is named 'other'"),
        ("{projective: maybe}", "true or false"),
        ("{parent: {via: nsubj}}", "unknown key 'via'"),
        ("{crosses: yes}", "a pattern is a mapping"),
    ],
)
def test_a_wrong_pattern_is_refused(pattern, message):
    with pytest.raises(tt.RuleError, match=f"^pattern:1: .*{message}"):
        load_pattern(pattern)
