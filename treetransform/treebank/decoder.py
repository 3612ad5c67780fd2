"""The best dependency tree from scored arcs (Chu and Liu, 1965; Edmonds, 1967; in the form of Tarjan, 1977).

Words are numbered from 1, and the head 0 makes a root. Nothing recurses, and memory is linear in the arcs.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from heapq import heapify, heappop, heappush
from math import inf
from typing import Final, NamedTuple

ROOT: Final = 0
Arcs = Sequence[Mapping[int, float]]  # for each word in order, the score of each head that is offered to it


def best_tree(arcs: Arcs, *, several_roots: bool = False, punctuation: Container[int] = ()) -> list[int]:
    """Each word's head in the tree whose scores have the highest sum. Arcs may cross.

    There is always a tree. If the offered arcs hold none, as few words as can be get a head that was not offered:
    they hang on the root, or with `several_roots` they become roots.

    A word in `punctuation` is the only root in just two cases: there are no other words, or none of them is offered
    as the root and the offered arcs hold a whole tree under it. With `several_roots` it is like any word, as such
    schemes hang punctuation on 0.
    """
    _check(arcs)
    favourites = [max(scores, key=scores.__getitem__, default=word) for word, scores in enumerate(arcs, 1)]
    offered = {word: scores[ROOT] for word, scores in enumerate(arcs, 1) if ROOT in scores}
    if several_roots:
        if _has_no_cycle(favourites):
            return favourites
        return _decode(arcs, offered, toll=0)

    allowed = {word: score for word, score in offered.items() if word not in punctuation} or offered
    if _has_one_root(favourites, allowed) and _has_no_cycle(favourites):
        return favourites
    # A toll on roots leaves as few of them as can be.
    heads = _decode(arcs, allowed, toll=1)
    if not heads or _has_one_root(heads, allowed):
        return heads
    return _hang_on(_choose_root(heads, offered, punctuation), arcs, offered)


def _check(arcs: Arcs) -> None:
    for word, scores in enumerate(arcs, 1):
        for head, score in scores.items():
            if not 0 <= head <= len(arcs):
                raise ValueError(f"word {word} is offered the head {head}, which is out of range")
            if not -inf < score < inf:
                raise ValueError(f"the arc from {head} to word {word} has the score {score}; leave it out instead")


def _has_one_root(heads: list[int], allowed: Container[int]) -> bool:
    return heads.count(ROOT) == 1 and heads.index(ROOT) + 1 in allowed


def _has_no_cycle(heads: list[int]) -> bool:
    first_walk = [0] * (len(heads) + 1)  # for each word, where the first walk that passed it had started
    for start in range(1, len(heads) + 1):
        word = start
        while word != ROOT and not first_walk[word]:
            first_walk[word] = start
            word = heads[word - 1]
        if first_walk[word] == start:
            return False
    return True


def _choose_root(heads: list[int], offered: Mapping[int, float], punctuation: Container[int]) -> int:
    """For a sentence whose arcs hold no tree. Of equals, the word over most others wins, and then the first."""
    children: dict[int, list[int]] = {}
    for word, head in enumerate(heads, 1):
        children.setdefault(head, []).append(word)
    top_down = list(children[ROOT])
    for word in top_down:
        top_down += children.get(word, ())
    sizes = [1] * (len(heads) + 1)
    for word in reversed(top_down):
        sizes[heads[word - 1]] += sizes[word]

    def claim(word: int) -> tuple[bool, bool, bool, float, int]:
        is_top = heads[word - 1] == ROOT
        return word not in punctuation, word in offered, is_top, offered.get(word, 0), sizes[word]

    return max(range(1, len(heads) + 1), key=claim)


def _hang_on(root: int, arcs: Arcs, offered: Container[int]) -> list[int]:
    """The best tree under this root. It also takes the words that no offered arcs join to it."""
    without_heads_for_root = list(arcs)
    without_heads_for_root[root - 1] = {}
    heads = _decode(without_heads_for_root, offered, toll=1)
    heads = [root if head == ROOT else head for head in heads]
    heads[root - 1] = ROOT
    return heads


class _Arc(NamedTuple):
    """The least is the best. The toll counts first; added to the loss, it would cost precision."""

    toll: int
    loss: float
    rank: int  # among the word's arcs: of two that tie, the one offered first wins
    word: int
    head: int


def _arcs_to(word: int, scores: Mapping[int, float], roots: Container[int], toll: int) -> Iterator[_Arc]:
    for rank, (head, score) in enumerate(scores.items()):
        if head != ROOT:
            yield _Arc(0, -score, rank, word, head)
        elif word in roots:
            yield _Arc(toll, -score, rank, word, ROOT)
    # The last resort, by which every word can be reached.
    yield _Arc(toll + 1, 0.0, len(scores), word, ROOT)


class _Queue:
    """The arcs into one group of words, best first."""

    def __init__(self, arcs: list[_Arc]) -> None:
        heapify(arcs)
        self.heap = arcs
        self.shift = 0.0  # to be added to every loss in the heap

    def pop(self) -> _Arc:
        """Take the best arc. From now on, a loss is what it would cost to swap this arc for another."""
        arc = heappop(self.heap)
        self.shift = -arc.loss
        return arc

    def absorb(self, other: "_Queue") -> None:
        for arc in other.heap:
            heappush(self.heap, arc._replace(loss=arc.loss + other.shift - self.shift))
        other.heap = []


class _Groups:
    """Words, and cycles that were contracted. A word is the group with its own number; cycles are numbered on."""

    def __init__(self, queues: list[_Queue]) -> None:
        self.queues = queues
        self.cycle_of: dict[int, int] = {}  # the cycle that a group is a member of
        self._shortcuts: dict[int, int] = {}  # the same, or a cycle further out

    def outermost(self, group: int) -> int:
        passed = []
        while group in self._shortcuts:
            passed.append(group)
            group = self._shortcuts[group]
        for inner in passed:
            self._shortcuts[inner] = group
        return group

    def take_arc_into(self, group: int) -> _Arc:
        while True:
            arc = self.queues[group].pop()
            if self.outermost(arc.head) != group:
                return arc

    def contract(self, members: list[int]) -> int:
        cycle = len(self.queues)
        # Moving the smaller queues into the largest moves no arc more than a logarithmic number of times.
        largest = max((self.queues[member] for member in members), key=lambda queue: len(queue.heap))
        for member in members:
            self.cycle_of[member] = self._shortcuts[member] = cycle
            if self.queues[member] is not largest:
                largest.absorb(self.queues[member])
        self.queues.append(largest)
        return cycle


def _decode(arcs: Arcs, roots: Container[int], toll: int) -> list[int]:
    """The best heads. Each of the `roots` pays the `toll` to hang on 0, and any other word pays more."""
    queues = [_Queue([])]
    for word, scores in enumerate(arcs, 1):
        queues.append(_Queue(list(_arcs_to(word, scores, roots, toll))))
    groups = _Groups(queues)
    taken: dict[int, _Arc] = {}
    rooted = {ROOT}
    for start in range(1, len(arcs) + 1):
        # Follow the best arcs upwards, and make one group of each cycle on the way.
        path: list[int] = []
        group = groups.outermost(start)
        while group not in rooted:
            if group in taken:
                members = [path.pop()]
                while members[-1] != group:
                    members.append(path.pop())
                group = groups.contract(members)
            taken[group] = groups.take_arc_into(group)
            path.append(group)
            group = groups.outermost(taken[group].head)
        rooted.update(path)
    return _expand(taken, groups.cycle_of, len(arcs))


def _expand(taken: dict[int, _Arc], cycle_of: dict[int, int], count: int) -> list[int]:
    """From the outside in: the arc into a cycle replaces the arcs of the groups that it enters."""
    heads = [ROOT] * count
    replaced = set()
    for group in sorted(taken, reverse=True):
        if group in replaced:
            continue
        arc = taken[group]
        heads[arc.word - 1] = arc.head
        inner = arc.word
        while inner != group:
            replaced.add(inner)
            inner = cycle_of[inner]
    return heads
