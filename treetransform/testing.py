"""Hypothesis strategies for treebanks, to test rules of your own. Needs the extra `testing`.

@given(treebanks())
def test_my_rules_are_exact(text):
    assert tt.restore(*rules.apply(text)) == text
"""

from unicodedata import normalize

from hypothesis import strategies as st

from .edits.upkeep import surface_text
from .treebank.cells import DEPREL, DEPS, HEAD, ID, MISC, NO_SPACE, Row
from .treebank.reader import Source

FORMS = (
    "uh",
    "we",
    "we",
    "left",
    "Left",
    "Mira",
    "na",
    "základě",
    ",",
    ";",
    "(",
    "_",
    "#",
    "10 000",
    "a\u2028b",
    "<b>&",
)
TAGS = ("NOUN", "VERB", "VERB", "PROPN", "NUM", "INTJ", "PUNCT", "ADP", "AUX", "PART")
LABELS = (
    *("nsubj", "obj", "obl:tmod", "advmod", "aux", "cop", "case", "mark", "fixed", "conj", "punct"),
    *("parataxis", "parataxis:discourse", "discourse", "discourse:filler", "reparandum"),
)
FEATS = ("_", "Case=Nom", "Case=Acc|Number=Plur", "ExtPos=ADP", "Case=Gen|ExtPos=ADV|VerbForm=Fin")
MISCS = ("_", "_", NO_SPACE, "Unsure|Tag=1|Tag=2", f"Functor=1:ACT|{NO_SPACE}", "word=uh|CorrectSpaceAfter=No")
COMMENTS = ("# speaker = A", "# speaker = A", "# speaker = B", "#free words", "# text_en = x = y", "# note = 1")


@st.composite
def heads(draw: st.DrawFn, size: int) -> list[int]:
    """The heads of any tree with one root. Arcs may cross."""
    order = draw(st.permutations(range(1, size + 1)))
    chosen = {word: draw(st.sampled_from(order[:rank])) if rank else 0 for rank, word in enumerate(order)}
    return [chosen[word] for word in range(1, size + 1)]


@st.composite
def _words(draw: st.DrawFn, longest: int) -> list[Row]:
    words = []
    for number, head in enumerate(draw(heads(draw(st.integers(1, longest)))), 1):
        form, tag, feats, label, misc = (draw(st.sampled_from(pool)) for pool in (FORMS, TAGS, FEATS, LABELS, MISCS))
        words.append(
            [str(number), form, form.lower(), tag, tag[0], feats, str(head), label if head else "root", "_", misc]
        )
    words[-1][MISC] = words[-1][MISC] if draw(st.booleans()) else "_"
    return words


def _add_enhanced(draw: st.DrawFn, words: list[Row]) -> dict[int, Row]:
    """Fills DEPS, and returns empty nodes by the word that they follow."""
    anchors = draw(st.sets(st.integers(0, len(words)), max_size=2))
    empty = {at: [f"{at}.1", "was", "be", "AUX", "_", "_", "_", "_", f"{max(at, 1)}:aux", "CopyOf=1"] for at in anchors}
    names = [word[ID] for word in words] + [node[ID] for node in empty.values()]
    for word in words:
        extra = draw(st.sets(st.sampled_from(names), max_size=1)) - {word[ID], word[HEAD]}
        arcs = [(word[HEAD], word[DEPREL]), *((head, "nsubj") for head in extra)]
        word[DEPS] = "|".join(f"{head}:{label}" for head, label in sorted(arcs, key=lambda arc: float(arc[0])))
    return empty


@st.composite
def _sentence(draw: st.DrawFn, number: int, enhanced: bool, longest: int) -> str:
    words = draw(_words(longest))
    empty = _add_enhanced(draw, words) if enhanced else {}
    starts = draw(st.sets(st.integers(1, longest), max_size=2))
    rows = [empty[0]] if 0 in empty else []
    for index, word in enumerate(words, 1):
        if index in starts and index - 1 not in starts and index < len(words):
            word[MISC] = words[index][MISC] = "_"
            rows.append([f"{index}-{index + 1}", "we're", *"_______", draw(st.sampled_from(("_", NO_SPACE)))])
        rows += [word, empty[index]] if index in empty else [word]
    comments = [f"# sent_id = s{number}", *draw(st.lists(st.sampled_from(COMMENTS), max_size=2))]
    return "\n".join([*comments, f"# text = {surface_text(rows, words)}", *map("\t".join, rows), "", ""])


@st.composite
def treebanks(draw: st.DrawFn, sentences: int = 3, words: int = 8) -> str:
    """Valid CoNLL-U with range lines, empty nodes, DEPS, crossing arcs, odd forms and odd comments."""
    enhanced = draw(st.booleans())
    return "".join(draw(_sentence(number, enhanced, words)) for number in range(draw(st.integers(1, sentences))))


@st.composite
def as_saved(draw: st.DrawFn, text: str) -> str:
    """The same treebank as some editor might have left it."""
    lines = normalize(draw(st.sampled_from(("NFC", "NFD"))), text).split("\n")[:-1]
    ends = draw(st.sampled_from((("\n",), ("\r\n",), ("\r",), ("\n", "\n", "\r\n", " \n", "\t\n", "\t\t\r\n"))))
    gaps = draw(st.sampled_from(((1,), (0, 1, 2, 3))))
    saved = "".join(
        line + draw(st.sampled_from(ends)) if line else draw(st.sampled_from(ends)) * draw(st.sampled_from(gaps))
        for line in lines
    )
    saved = draw(st.sampled_from(("", "\ufeff", "\n"))) + saved
    return saved.rstrip() if draw(st.booleans()) else saved


@st.composite
def parses(draw: st.DrawFn, text: str) -> str:
    """What a careless parser might return: any heads, cycles and several roots too, and nothing but words."""
    lines = []
    for sentence in Source(text.encode()).sentences():
        for word in sentence.words:
            head, label = draw(st.integers(0, len(sentence.words))), draw(st.sampled_from((*LABELS, "root", "ROOT")))
            lines.append("\t".join([*word[:HEAD], str(head), label, "_", "_"]))
        lines.append("")
    return "\n".join([*lines, ""])
