"""The best tree from several parses of one text (Sagae and Lavie, 2006)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ..edits.hiding import drop_other_trees
from ..edits.repair import Repairs
from ..errors import DataError, SentenceError
from ..treebank.batch import Sentences
from ..treebank.cells import DEPREL, HEAD
from ..treebank.forms import check_forms, check_heads
from ..treebank.reader import Source
from ..treebank.sentence import Sentence, is_tree


def side_by_side(sources: Sequence[Source], trees: bool = False) -> Iterator[tuple[list[Sentence], Sentences, int]]:
    """The parses of each sentence, checked to have the same words, and the place of the first."""
    for places in zip_longest(*(source.places() for source in sources)):
        if None in places:
            sentences, index = next(filter(None, places))
            raise DataError(f"{sources[places.index(None)].name} ends before {sentences.place(index)}.")
        parses = [sentences.parsed(index, tree=trees) for sentences, index in places]
        for parse, (sentences, index) in zip(parses, places, strict=True) if len(parses) > 1 else ():
            try:
                check_forms(parses[0].words, parse)
                check_heads(parse)
            except SentenceError as error:
                raise sentences.error(index, error) from None
        yield parses, places[0][0], places[0][1]


def vote(sources: Sequence[Source], several_roots: bool = False) -> Iterator[str]:
    """The sentences of the first source, with the trees that most of the sources agree on."""
    repairs = Repairs(several_roots, {}, Counter())
    entity_fields = ""
    for parses, sentences, index in side_by_side(sources, trees=len(sources) == 1):
        first = parses[0] = sentences.verbatim(index, parses[0])
        entity_fields = first.meta("global.Entity") or entity_fields
        _elect(parses, repairs)
        drop_other_trees(first, entity_fields)
        yield sentences.columns.write(first.comments, first.rows) + "\n\n"


def _elect(parses: list[Sentence], repairs: Repairs) -> None:
    words = parses[0].words
    heads: list[Counter[str]] = [Counter() for _ in words]
    arcs: list[Counter[tuple[str, str]]] = [Counter() for _ in words]
    for rank, parse in enumerate(parses):
        # One vote, and a bonus for ties that is larger than those of all later parses together.
        weight = 2 ** len(parses) + 2 ** (len(parses) - 1 - rank)
        for index, word in enumerate(parse.words):
            heads[index][word[HEAD]] += weight
            arcs[index][word[HEAD], word[DEPREL]] += weight
    for word, votes in zip(words, heads, strict=True):
        word[HEAD] = votes.most_common(1)[0][0]
    if not is_tree(words) or (sum(word[HEAD] == "0" for word in words) > 1 and not repairs.several_roots):
        for word, head in zip(words, _best_tree(heads, repairs.several_roots), strict=True):
            word[HEAD] = head
    for word, labelled in zip(words, arcs, strict=True):
        # Every parse has a say in the label; one that chose this head has more.
        labels: Counter[str] = Counter()
        for (head, label), weight in labelled.items():
            if (head == "0") == (word[HEAD] == "0"):
                labels[label] += weight * (3 if head == word[HEAD] else 1)
        word[DEPREL] = labels.most_common(1)[0][0] if labels else "_"
    if sum(word[HEAD] == "0" for word in words) > 1:
        repairs.tree(parses[0])
    repairs.root_labels(words)


def _best_tree(heads: list[Counter[str]], several_roots: bool) -> list[str]:
    import networkx

    # A root costs more than all the votes together, so there are as few as can be.
    cost = 0 if several_roots else sum(votes.total() for votes in heads)
    graph = networkx.DiGraph()
    for word, votes in enumerate(heads, 1):
        graph.add_edge(0, word, weight=1 + votes["0"])
        for head, weight in votes.items():
            if int(head) not in (0, word):
                graph.add_edge(int(head), word, weight=weight + cost)
    chosen = {word: head for head, word in networkx.maximum_spanning_arborescence(graph).edges}
    return [str(chosen[word]) for word in range(1, len(heads) + 1)]
