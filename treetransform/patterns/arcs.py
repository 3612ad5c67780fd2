"""Relations that are worked out for a whole sentence at once: enhanced arcs, crossing arcs and subtrees' edges."""

from collections.abc import Callable, Iterable
from functools import partial

from ..treebank.cells import DEPS, HEAD, ID, Row
from ..treebank.sentence import Sentence
from ..treebank.trees import projective_heads, spans

Related = Callable[[Row], Iterable[Row]]
Table = Callable[[Sentence], Related]
_LEFT, _RIGHT = 0, 1


def enhanced_arcs(cell: str) -> list[tuple[str, str]]:
    return [arc.partition(":")[::2] for arc in cell.split("|") if ":" in arc]


def _enhanced_parents(sentence: Sentence, wanted: Callable[[str], object] = bool) -> Related:
    """Empty nodes are no words, so their arcs lead nowhere."""
    by_id = sentence.by_id
    return lambda word: [by_id[head] for head, label in enhanced_arcs(word[DEPS]) if head in by_id and wanted(label)]


def _enhanced_children(sentence: Sentence, wanted: Callable[[str], object] = bool) -> Related:
    below: dict[str, list[Row]] = {}
    for word in sentence.words:
        for head, label in enhanced_arcs(word[DEPS]):
            if wanted(label):
                below.setdefault(head, []).append(word)
    return lambda word: below.get(word[ID], ())


def _edge(side: int, sentence: Sentence) -> Related:
    span = spans(sentence, {})
    return lambda word: (sentence.words[span[word[ID]][side]],)


def _with_edge(side: int, sentence: Sentence) -> Related:
    """The words whose subtrees start or end with a word, the highest first."""
    span = spans(sentence, {})
    tops: dict[int, list[Row]] = {}
    for word in sentence.top_down():
        tops.setdefault(span[word[ID]][side], []).append(word)
    return lambda word: tops.get(sentence.positions[word[ID]], ())


def _is_plain(sentence: Sentence) -> bool:
    return len(sentence.children["0"]) == 1 and not projective_heads(sentence)


def _ends(sentence: Sentence, word: Row) -> tuple[int, int]:
    own, head = sentence.positions[word[ID]], sentence.positions[word[HEAD]]
    return min(own, head), max(own, head)


def _crossing(sentence: Sentence) -> Related:
    """The words whose arcs cross a word's own. A root has no arc."""
    if _is_plain(sentence):
        return lambda word: ()
    arcs = [(word, *_ends(sentence, word)) for word in sentence.words if word[HEAD] != "0"]

    def crossing(word: Row) -> list[Row]:
        if word[HEAD] == "0":
            return []
        left, right = _ends(sentence, word)
        return [other for other, start, end in arcs if start < left < end < right or left < start < right < end]

    return crossing


def non_projective_words(sentence: Sentence) -> set[str]:
    """Those whose arcs pass over a word that does not lie below their head."""
    if _is_plain(sentence):
        return set()
    found = set()
    for head, children in sentence.children.items():
        if head != "0":
            below = {sentence.positions[word[ID]] for word in sentence.subtrees([sentence.by_id[head]])}
            found |= {word[ID] for word in children if not below.issuperset(range(*_ends(sentence, word)))}
    return found


IN_GRAPH = {"enhanced_parent": _enhanced_parents, "enhanced_child": _enhanced_children}
TABLES: dict[str, Table] = {
    **IN_GRAPH,
    "crosses": _crossing,
    "leftmost": partial(_edge, _LEFT),
    "rightmost": partial(_edge, _RIGHT),
    "leftmost_of": partial(_with_edge, _LEFT),
    "rightmost_of": partial(_with_edge, _RIGHT),
}
