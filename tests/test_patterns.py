import pytest
from helpers import trees, write

import treetransform as tt
from treetransform.rulefiles.load import load_pattern

SENTENCE = (
    "@Ana The/DET/3:det/lemma=the old/ADJ/3:amod/Case=Nom dog/NOUN/4:nsubj/Case=Nom saw/VERB/0:root "
    "whose/DET/6:nmod:poss/PronType=Int,Rel cat/NOUN/4:obj/Case=Acc/misc.word=kat"
)


def found(pattern, notation=SENTENCE):
    return " ".join(word[1] for word in load_pattern(pattern).find(next(tt.read(trees(notation)))))


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ("{upos: [ADJ, VERB]}", "old saw"),
        ("{form: the}", ""),
        ("{lower: THE}", "The"),
        ("{form: {regex: '.a.'}}", "saw cat"),
        ("{form: {regex: 'a'}}", ""),
        ("{deprel: nmod}", ""),
        ("{udeprel: nmod}", "whose"),
        ("{feats.PronType: Rel}", "whose"),
        ("{upos: DET, feats.PronType: _}", "The"),
        ("{misc.word: kat}", "cat"),
        ("{meta.speaker: Ana, upos: VERB}", "saw"),
        ("{meta.speaker: Bo}", ""),
        ("{parent: {upos: VERB}}", "dog cat"),
        ("{child: {upos: DET}}", "dog cat"),
        ("{sibling: {upos: DET}}", "old"),
        ("{ancestor: {form: dog}}", "The old"),
        ("{descendant: {upos: ADJ}}", "dog saw"),
        ("{prev: {upos: DET}}", "old cat"),
        ("{not: {next: {}}}", "cat"),
        ("{earlier: {upos: VERB}}", "whose cat"),
        ("{later: {upos: ADJ}}", "The"),
        ("{any: [{upos: ADJ}, {deprel: obj}]}", "old cat"),
        ("{all: [{child: {upos: DET}}, {child: {upos: ADJ}}]}", "dog"),
        ("{parent: {feats.Case: {same_as: word}, upos: NOUN}}", "old"),
        ("{upos: NOUN, parent: {before: word}}", "cat"),
        ("{sequence: [{upos: DET}, old, {upos: NOUN}]}", "The old dog"),
        ("{starts: [{upos: DET}, {upos: NOUN}]}", "whose"),
        ("{phrase: [the old, whose cat, old cat]}", "The old whose cat"),
        # The first child that is named does not do; the search must go back and try the second.
        ("{child: {name: a, upos: NOUN}, next: {parent: {form: {same_as: a}}}}", "saw"),
    ],
)
def test_patterns(pattern, words):
    assert found(pattern) == words


def test_turkish_capitals_and_words_with_spaces():
    assert found("{lower: işte}", "İşte bu") == "İşte"
    assert found("{phrase: không có_thể}", r"không có\ thể đi") == "không có thể"


def test_repetitions_leave_the_last_saying():
    assert found("{repeated: 2}", "I i I went to the to the shop") == "I i to the"
    assert found("{repeated: 1}", "to the to the shop") == ""


def test_a_word_list_matches_however_it_was_saved():
    write("list.txt", "\ufeff# names\r\nMa\u0301ra \r\n\r\n#\r\n")
    assert found("{form: {file: list.txt}}", "Mára # names") == "Mára #"
