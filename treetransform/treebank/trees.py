"""Tree algorithms. None recurses, and all take about linear time on a sentence without crossing arcs."""

from collections.abc import Callable

from .cells import DEPREL, HEAD, ID, Row, is_punctuation
from .sentence import Sentence


def break_cycles(heads: dict[str, str], cut: Callable[[list[str]], tuple[str, str]]) -> int:
    """Change `heads` until every word reaches a root. `cut` picks a word of a cycle and its new head."""
    settled = {"0"}
    cycles = 0
    for start in heads:
        path: dict[str, None] = {}
        word = start
        while word not in settled:
            if word in path:
                cycle = [path.popitem()[0]]
                while cycle[-1] != word:
                    cycle.append(path.popitem()[0])
                chosen, head = cut(cycle)
                heads[chosen] = head
                cycles += 1
            else:
                path[word] = None
                word = heads[word]
        settled.update(path)
    return cycles


def best_root(sentence: Sentence, tops: list[Row]) -> Row:
    """Of several words that could be the root: no punctuation, one that is labelled so, the one over most words."""
    if len(tops) == 1:
        return tops[0]

    def merit(word: Row) -> tuple[bool, bool, int]:
        return not is_punctuation(word), word[DEPREL].lower() == "root", len(sentence.subtrees([word]))

    return max(tops, key=merit)


def main_root(sentence: Sentence) -> Row:
    return best_root(sentence, sentence.children["0"])


def head_of_run(sentence: Sentence, run: list[Row], preferred: Row) -> Row | None:
    """The word that stands for the run: all hang on it or beside it, and no other has outside dependents."""
    inside, children = {word[ID] for word in run}, sentence.children
    tops = [word for word in run if word[HEAD] not in inside]
    governing = [word for word in run if any(child[ID] not in inside for child in children.get(word[ID], ()))]
    if len({word[HEAD] for word in tops}) > 1 or len(governing) > 1:
        return None
    if governing:
        return governing[0] if governing[0] in tops else None
    return preferred if preferred in tops else tops[0]


def projective_heads(sentence: Sentence) -> dict[str, str]:
    """The new head of each word that must be lifted for no arcs to cross. No word becomes a root."""
    positions = sentence.positions
    spans: dict[str, tuple[int, int]] = {}
    waiting: dict[str, list[Row]] = {}
    lifted = {}
    for head in reversed(sentence.top_down()):
        dependents = waiting.pop(head[ID], [])
        left = right = positions[head[ID]]
        starts = {spans[word[ID]][0]: word for word in dependents}
        ends = {spans[word[ID]][1]: word for word in dependents}
        # A dependent stays if its words touch what the head covers so far.
        while right + 1 in starts:
            right = spans[starts[right + 1][ID]][1]
        while left - 1 in ends:
            left = spans[ends[left - 1][ID]][0]
        spans[head[ID]] = left, right
        above = waiting.setdefault(head[HEAD], [])
        above.append(head)
        for word in dependents:
            if not left <= positions[word[ID]] <= right and head[HEAD] != "0":
                above.append(word)
                lifted[word[ID]] = head[HEAD]
    return lifted


def spans(sentence: Sentence, heads: dict[str, str]) -> dict[str, tuple[int, int]]:
    """The first and last position under each word, with `heads` overriding the words' own."""
    found = {name: (index, index) for name, index in sentence.positions.items()}
    for word in reversed(sentence.top_down()):
        head = heads.get(word[ID], word[HEAD])
        if head != "0":
            (left, right), (low, high) = found[head], found[word[ID]]
            found[head] = min(left, low), max(right, high)
    return found


def nearest_above(sentence: Sentence, marked: set[str]) -> dict[str, str]:
    """For each word, the nearest marked word at or above it, or "0"."""
    nearest = {"0": "0"}
    for word in sentence.top_down():
        nearest[word[ID]] = word[ID] if word[ID] in marked else nearest[word[HEAD]]
    return nearest


def non_projective(sentence: Sentence) -> int:
    """How many arcs pass over a word that does not lie below their head."""
    if not projective_heads(sentence) and len(sentence.children["0"]) == 1:
        return 0
    positions, count = sentence.positions, 0
    for head, children in sentence.children.items():
        if head != "0":
            below = {positions[word[ID]] for word in sentence.subtrees([sentence.by_id[head]])}
            spans = (sorted((positions[head], positions[child[ID]])) for child in children)
            count += sum(not below.issuperset(range(left, right)) for left, right in spans)
    return count
