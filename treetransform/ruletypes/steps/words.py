"""Steps that remove, move, insert and copy words, and crop a sentence."""

from collections.abc import Sequence

from ...edits.draft import Draft
from ...patterns.matches import MATCHED
from ...treebank.cells import HEAD, ID, Row
from .base import Cells, Needs, Spec, Step, flag, one_of
from .work import Work, give_up


class Remove(Step):
    """{remove: word, subtree: false}"""

    verb = "remove"
    keys = ("subtree",)

    def __init__(self, spec: Spec, needs: Needs) -> None:
        self._name = needs.change(spec["remove"])
        self._subtree = flag(spec, "subtree", True) and needs.has_tree
        needs.lose(self._name)
        needs.changes_words = True

    def run(self, work: Work) -> None:
        work.check_tree()
        words = work.words(self._name)
        give_up([index for index, word in enumerate(words) if word[HEAD] == "0"])
        if not work.draft.remove(_with_subtrees(work.draft, words) if self._subtree else words):
            give_up(range(len(words)))  # Nothing but punctuation would be left.
        work.has_lost_words = True


def _with_subtrees(draft: Draft, words: Sequence[Row]) -> list[Row]:
    found, seen = list(words), {word[ID] for word in words}
    if not seen.isdisjoint([word[HEAD] for word in draft.words]):
        for word in found:
            found += [child for child in draft.children.get(word[ID], ()) if child[ID] not in seen]
    return found


class Move(Step):
    """{move: particle, after: object, subtree: true}"""

    verb = "move"
    keys = ("before", "after", "subtree")

    def __init__(self, spec: Spec, needs: Needs) -> None:
        self._name = needs.change(spec["move"])
        self._side = one_of(spec, self.verb, "before", "after")
        self._anchor = needs.use(spec[self._side])
        self._subtree = flag(spec, "subtree", False) and needs.has_tree
        needs.changes_words = True

    def run(self, work: Work) -> None:
        work.check_tree()
        draft = work.draft
        order, failed = [word[ID] for word in draft.words], []
        for index, (word, anchor) in enumerate(zip(work.words(self._name), work.words(self._anchor), strict=True)):
            inside = {other[ID] for other in draft.subtrees([word])} if self._subtree else {word[ID]}
            if anchor[ID] in inside:
                failed.append(index)
                continue
            moving = sorted(inside, key=order.index)
            for name in moving:
                order.remove(name)
            place = order.index(anchor[ID]) + (self._side == "after")
            order[place:place] = moving
        give_up(failed)
        if order != [word[ID] for word in draft.words]:
            draft.reorder([draft.by_id[name] for name in order])


class Insert(Step):
    """{insert: subject, before: word, form: PRO, upos: PRON, head: word, deprel: nsubj}"""

    verb = "insert"
    keys = ("before", "after", "head")
    takes_cells = True

    def __init__(self, spec: Spec, needs: Needs) -> None:
        self._side = one_of(spec, self.verb, "before", "after")
        self._anchor = needs.use(spec[self._side])
        self._head = needs.use(spec["head"]) if "head" in spec and needs.has_tree else self._anchor
        self._form = needs.value(spec[one_of(spec, self.verb, "form")], "form", MATCHED)
        self._cells = Cells(spec, needs, MATCHED, without=["form"])
        self._name = needs.introduce(spec["insert"])
        needs.changes_words = True

    def run(self, work: Work) -> None:
        draft, forms, heads = work.draft, work.values[self._form], work.words(self._head)
        give_up([index for index, form in enumerate(forms) if form is None])
        places = [draft.positions[anchor[ID]] + (self._side == "after") for anchor in work.words(self._anchor)]
        new = {}
        # From the right, so that the places stay true.
        for index in reversed(sorted(range(len(places)), key=places.__getitem__)):  # noqa: C413 (ties turn round too)
            new[index] = draft.insert(places[index], forms[index], head=heads[index][ID], deprel="dep")
        work.new_words[self._name] = [new[index] for index in range(len(places))]
        self._cells.write(work, work.new_words[self._name])


class Copy(Step):
    """{copy: again, of: word, before: word, subtree: true, head: word, deprel: reparandum}"""

    verb = "copy"
    keys = ("of", "before", "after", "subtree", "head")
    takes_cells = True

    def __init__(self, spec: Spec, needs: Needs) -> None:
        self._source = needs.old_word(spec[one_of(spec, self.verb, "of")], "of")
        self._side = one_of(spec, self.verb, "before", "after")
        self._anchor = needs.use(spec[self._side])
        self._head = needs.use(spec["head"]) if "head" in spec and needs.has_tree else self._source
        self._subtree = flag(spec, "subtree", False) and needs.has_tree
        self._cells = Cells(spec, needs, self._source)
        self._name = needs.introduce(spec["copy"])
        needs.changes_words = True

    def run(self, work: Work) -> None:
        work.check_tree()
        draft, sources = work.draft, work.words(self._source)
        # All are found first, or a copy would hold the copies made before it.
        phrases = [_in_order(draft, draft.subtrees([word])) if self._subtree else [word] for word in sources]
        new = []
        for source, phrase, anchor, head in zip(
            sources, phrases, work.words(self._anchor), work.words(self._head), strict=True
        ):
            copies = draft.copy_words(draft.positions[anchor[ID]] + (self._side == "after"), phrase, head[ID])
            new.append(copies[phrase.index(source)])
        work.new_words[self._name] = new
        self._cells.write(work, new)


class Crop(Step):
    """{crop: word}"""

    verb = "crop"
    needs_tree = True

    def __init__(self, spec: Spec, needs: Needs) -> None:
        self._name = needs.change(spec["crop"])
        needs.changes_words = True

    def run(self, work: Work) -> None:
        work.check_tree()
        first, *others = work.words(self._name)
        give_up(range(1, len(others) + 1))  # A sentence has room for one.
        work.draft.crop(_in_order(work.draft, work.draft.subtrees([first])))
        work.has_lost_words = True


def _in_order(draft: Draft, words: list[Row]) -> list[Row]:
    return sorted(words, key=lambda word: draft.positions[word[ID]])
