"""Steps that change arcs, in the tree and in the enhanced graph."""

from ...edits import enhanced
from ...treebank.cells import DEPREL, DEPS, HEAD, ID
from .base import Cells, Head, Needs, Spec, Step, named, one_of
from .work import Work, give_up


class Attach(Step):
    """{attach: of, to: word, deprel: fixed}, or {attach: aux, instead_of: verb} for the verb's head and label."""

    verb = "attach"
    keys = ("to", "instead_of", "deprel")
    needs_tree = True

    def __init__(self, spec: Spec, needs: Needs) -> None:
        self._name = needs.change(spec["attach"])
        self._head = None
        if one_of(spec, self.verb, "to", "instead_of") == "to":
            self._head = Head(spec["to"], needs, spec["attach"])
        else:
            other = needs.old_word(spec["instead_of"], "instead_of")
            self._arcs = needs.read(lambda _, matches: [(word[HEAD], word[DEPREL]) for word in named(matches, other)])
        self._label = Cells(spec, needs, self._name)

    def run(self, work: Work) -> None:
        words = work.words(self._name)
        if self._head:
            work.attach(words, self._head.ids(work))
            for word in words:
                if word[DEPREL] == "root":  # It has a head now.
                    work.draft.set(word, DEPREL, "dep")
        else:
            arcs = work.values[self._arcs]
            work.attach(words, [head for head, _ in arcs])
            for word, (_, label) in zip(words, arcs, strict=True):
                work.draft.set(word, DEPREL, label)
        self._label.write(work, words)


class AddArc(Step):
    """{add_arc: subject, to: word, deprel: nsubj}. By default, the head and label are those in the tree.

    A sentence with no enhanced graph first gets its tree as one.
    """

    verb = "add_arc"
    keys = ("to", "deprel")
    needs_tree = True

    def __init__(self, spec: Spec, needs: Needs) -> None:
        self._name = needs.use(spec["add_arc"])
        self._head = Head(spec["to"], needs, spec["add_arc"]) if "to" in spec else None
        self._label = needs.value(spec["deprel"], "deprel", self._name) if "deprel" in spec else None
        needs.reads.add(DEPS)

    def run(self, work: Work) -> None:
        draft = work.draft
        if not enhanced.can_edit(draft):
            return
        words = work.words(self._name)
        heads = self._head.ids(work) if self._head else [word[HEAD] for word in words]
        labels = [word[DEPREL] for word in words] if self._label is None else work.values[self._label]
        arcs = list(zip(words, heads, labels, strict=True))
        for index, (word, head, label) in enumerate(arcs):
            if not label or head == word[ID] or not (head == "0" or head in draft.by_id):
                give_up([index])
        enhanced.catch_up(draft)
        if not enhanced.has_graph(draft):
            enhanced.start_graph(draft)
        for word, head, label in arcs:
            enhanced.add_arc(draft, word, (str(head), label))


class RemoveArc(Step):
    """{remove_arc: word, from: verb, deprel: nsubj}. Without `from` or `deprel`, any head or label will do."""

    verb = "remove_arc"
    keys = ("from", "deprel")
    needs_tree = True

    def __init__(self, spec: Spec, needs: Needs) -> None:
        self._name = needs.use(spec["remove_arc"])
        self._head = needs.use(spec["from"]) if "from" in spec else None
        self._label = needs.value(spec["deprel"], "deprel", self._name) if "deprel" in spec else None
        needs.reads.add(DEPS)

    def run(self, work: Work) -> None:
        if not enhanced.can_edit(work.draft):
            return
        enhanced.catch_up(work.draft)
        heads = work.words(self._head) if self._head else None
        for index, word in enumerate(work.words(self._name)):
            label = None if self._label is None else work.values[self._label][index] or ""
            enhanced.remove_arcs(work.draft, word, heads[index][ID] if heads else None, label)
