"""Makes a well-formed tree of what a parser really emits."""

from collections import Counter

from ..treebank.cells import DEPREL, HEAD, ID, UNIVERSAL, Row
from ..treebank.sentence import Sentence
from ..treebank.trees import break_cycles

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

    def tree(self, sentence: Sentence) -> None:
        """Leave no cycle, and one root unless the scheme has several. Every head must be in the sentence."""
        heads = {word[ID]: word[HEAD] for word in sentence.words}
        roots = [word for word in sentence.words if word[HEAD] == "0"]
        positions = sentence.positions

        def cut(cycle: list[str]) -> tuple[str, str]:
            word = sentence.by_id[min(cycle, key=positions.__getitem__)]
            word[HEAD] = roots[0][ID] if roots else "0"
            if not roots:
                roots.append(word)
            return word[ID], word[HEAD]

        if len(roots) > 1 and not self.several_roots:
            main = next((word for word in roots if word[DEPREL].lower() == "root"), roots[0])
            for word in roots:
                if word is not main:
                    word[HEAD] = heads[word[ID]] = main[ID]
                    if word[DEPREL].lower() == "root":
                        word[DEPREL] = self.label("parataxis")
            self.counts["extra roots attached"] += len(roots) - 1
            roots = [main]
        if cycles := break_cycles(heads, cut):
            self.counts["cycles broken"] += cycles
        sentence.forget_tree()

    def root_labels(self, words: list[Row]) -> None:
        """Have `root` on roots and only there. A root keeps a label of another scheme, such as PRED."""
        for word in [word for word in words if word[HEAD] == "0" or word[DEPREL] in _SUSPECT]:
            label = word[DEPREL]
            if word[HEAD] != "0":
                word[DEPREL] = self.label("dep")
            elif label in _SUSPECT or (UNIVERSAL[label] in UD_LABELS and UNIVERSAL[label] != "root"):
                word[DEPREL] = "root"
            if word[DEPREL] != label:
                self.counts["labels corrected"] += 1


_SUSPECT = frozenset(("root", "ROOT", "Root", "_"))
