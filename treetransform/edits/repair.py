"""Makes a well-formed tree of what a parser really emits."""

from collections import Counter

from ..treebank.cells import DEPREL, HEAD, ID, UNIVERSAL, Row, is_punctuation
from ..treebank.sentence import Sentence
from ..treebank.trees import break_cycles, main_root

UD_LABELS = frozenset(
    """acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse dislocated
    expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct reparandum root
    vocative xcomp""".split()  # noqa: SIM905
)


class Repairs:
    """`labels` translates the UD labels that a repair or a rule supplies into the parser's scheme."""

    def __init__(self, several_roots: bool, labels: dict[str, str], counts: Counter[str]) -> None:
        self.several_roots = several_roots
        self.labels = labels
        self.counts = counts

    def label(self, label: str) -> str:
        return self.labels.get(label) or self.labels.get(UNIVERSAL[label], label)

    def hanging_label(self, former_root: Row, usual: str) -> str:
        """For a root that gets a head."""
        return self.label("punct" if is_punctuation(former_root) else usual)

    def tree(self, sentence: Sentence) -> None:
        """Leave no cycle, and one root unless the scheme has several. Every head must be in the sentence."""
        self._break_cycles(sentence)
        roots = sentence.children["0"]
        if len(roots) == 1 or self.several_roots:
            return
        main = main_root(sentence)
        for word in roots:
            if word is not main:
                word[HEAD] = main[ID]
                if word[DEPREL].lower() == "root":
                    word[DEPREL] = self.hanging_label(word, "parataxis")
        self.counts["extra roots attached"] += len(roots) - 1
        sentence.forget_tree()

    def _break_cycles(self, sentence: Sentence) -> None:
        """A cycle hangs on the root. If there is none but punctuation, one of its own words becomes a root."""
        sentence.forget_tree()
        root = main_root(sentence) if "0" in sentence.children else None

        def cut(cycle: list[str]) -> tuple[str, str]:
            nonlocal root
            words = [sentence.by_id[name] for name in cycle]
            word = min(words, key=lambda word: (is_punctuation(word), sentence.positions[word[ID]]))
            if root is None or (is_punctuation(root) and not is_punctuation(word)):
                root = word
                word[HEAD] = "0"
            else:
                word[HEAD] = root[ID]
            return word[ID], word[HEAD]

        if cycles := break_cycles({word[ID]: word[HEAD] for word in sentence.words}, cut):
            self.counts["cycles broken"] += cycles
            sentence.forget_tree()

    def root_labels(self, words: list[Row]) -> None:
        """Have `root` on roots and only there. A root keeps a label of another scheme, such as PRED."""
        for word in [word for word in words if word[HEAD] == "0" or word[DEPREL] in _SUSPECT]:
            label = word[DEPREL]
            if word[HEAD] != "0":
                word[DEPREL] = self.hanging_label(word, "dep")
            elif label in _SUSPECT or (UNIVERSAL[label] in UD_LABELS and UNIVERSAL[label] != "root"):
                word[DEPREL] = "root"
            if word[DEPREL] != label:
                self.counts["labels corrected"] += 1


_SUSPECT = frozenset(("root", "ROOT", "Root", "_"))
