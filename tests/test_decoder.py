"""The best tree from scored arcs."""

import math
from random import Random

import networkx
import pytest

from treetransform.treebank.decoder import best_tree

FAR_MORE = 1e6  # than all the scores of a sentence


def random_arcs(chance):
    count, whole = chance.randint(1, 12), chance.random() < 0.4  # Whole numbers make ties.
    density = chance.choice([1, 2, 3, count + 1])
    arcs = []
    for _ in range(count):
        heads = chance.sample(range(count + 1), min(chance.randint(density // 2, density), count + 1))
        arcs.append({head: chance.randint(-2, 2) if whole else chance.uniform(-5, 5) for head in heads})
    return arcs


def total(arcs, heads):
    return sum(scores.get(head, -FAR_MORE) for scores, head in zip(arcs, heads, strict=True))


def best_total(arcs, root=None):
    """By networkx. A word may also hang on the root, or on 0 if none is given, at a great loss."""
    graph = networkx.DiGraph()
    for word, scores in enumerate(arcs, 1):
        if word == root:
            graph.add_edge(0, word, weight=scores.get(0, -FAR_MORE))
            continue
        for head, score in ({root or 0: -FAR_MORE} | scores).items():
            if head != word and not (root and head == 0):
                graph.add_edge(head, word, weight=score)
    for _, _, edge in graph.edges(data=True):
        edge["lifted"] = edge["weight"] + 100 * FAR_MORE  # So that the best branching spans the graph.
    return sum(graph.edges[edge]["weight"] for edge in networkx.maximum_branching(graph, attr="lifted").edges)


def is_tree(heads):
    return networkx.is_arborescence(networkx.DiGraph([(head, word) for word, head in enumerate(heads, 1)]))


def test_with_several_roots_it_scores_as_networkx_does():
    chance = Random(1)
    for _ in range(400):
        arcs = random_arcs(chance)
        heads = best_tree(arcs, several_roots=True)
        assert is_tree(heads)
        assert total(arcs, heads) == pytest.approx(best_total(arcs), abs=1e-4)


def test_with_one_root_it_scores_as_networkx_does():
    chance = Random(2)
    whole_trees = 0
    for _ in range(400):
        arcs = random_arcs(chance)
        punctuation = {word for word in range(1, len(arcs) + 1) if chance.random() < 0.2}
        heads = best_tree(arcs, punctuation=punctuation)
        assert is_tree(heads)
        assert heads.count(0) == 1
        root = heads.index(0) + 1
        offered = {word for word, scores in enumerate(arcs, 1) if 0 in scores}
        if offered - punctuation:
            assert root in offered - punctuation
        best = max((best_total(arcs, word) for word in offered - punctuation or offered), default=-math.inf)
        if best > -FAR_MORE / 2:
            whole_trees += 1
            assert total(arcs, heads) == pytest.approx(best, abs=1e-4)
        else:
            assert round(total(arcs, heads) / FAR_MORE) == round(best_total(arcs, root) / FAR_MORE)
    assert 100 < whole_trees < 300


@pytest.mark.parametrize(
    ("arcs", "punctuation", "heads"),
    [
        ([], (), []),
        ([{}, {}], (), [0, 1]),
        ([{0: 1}, {0: 2}, {0: 1}], (), [2, 0, 2]),
        ([{0: 1}, {0: 9}], {2}, [0, 1]),
        ([{0: 1, 2: 9}, {0: 9}], {2}, [0, 1]),
        ([{2: 2}, {1: 1}, {0: 9}], {3}, [2, 0, 2]),
        ([{2: 1}, {1: 1}], {1}, [2, 0]),
        ([{0: 1}, {0: 2}], {1, 2}, [2, 0]),
        ([{2: 1}, {0: 1}], {2}, [2, 0]),
    ],
)
def test_the_choice_of_the_root(arcs, punctuation, heads):
    assert best_tree(arcs, punctuation=punctuation) == heads


def test_cycles_nested_as_deep_as_the_sentence_is_long():
    count = 20_000
    arcs = [{2: 2.0}, *({word - 1: 2.0, word + 1: 1.0} for word in range(2, count)), {count - 1: 2.0, 0: 1.0}]
    assert best_tree(arcs) == [*range(2, count + 1), 0]


@pytest.mark.parametrize("scores", [{0: math.nan}, {0: -math.inf}, {2: 1.0}, {-1: 1.0}])
def test_arcs_that_make_no_sense_are_refused(scores):
    with pytest.raises(ValueError, match="word 1"):
        best_tree([scores])
