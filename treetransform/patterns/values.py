"""What a rule writes: plain text, or a value made from other cells.

{from: xpos, regex: "(.)...(.).*", to: '\\1\\2'}    {template: "{upos}-{head.lemma}"}
"""

import re
from collections.abc import Collection
from typing import Literal
from unicodedata import normalize

from msgspec import Struct, field

from ..errors import suggest
from ..treebank.cells import FORM, LEMMA, MISC, lower
from ..treebank.memo import Memo
from ..treebank.sentence import Sentence
from .fields import COMMENT, KEYED, Field, compile_regex, get_field
from .located import fail
from .matches import MATCHED, Matches

_PLACEHOLDER = re.compile(r"\{([^{}]+)\}")


class Computed(Struct, forbid_unknown_fields=True, omit_defaults=True):
    source: str = field(default="", name="from")
    template: str = ""
    regex: str = ""
    to: str = ""
    map: dict[str, str] = {}
    case: Literal["keep", "lower", "upper"] = "keep"


ValueSpec = str | Computed


class Value:
    def __init__(self, spec: ValueSpec, target: str, names: Collection[str] = (), subject: str = MATCHED) -> None:
        """A field with no name in front is that of the word named `subject`."""
        self._subject = subject
        self.target = get_field(target)
        self.reads: set[int] = set()
        self.named = False
        self.constant = self._checked(spec) if isinstance(spec, str) else None
        self._names = names
        self._spec = spec = Computed() if isinstance(spec, str) else spec
        if spec.source and spec.template:
            fail(spec.template, "give either 'from' or 'template'.")
        if bool(spec.regex) != bool(spec.to):
            fail(
                spec.regex or spec.to,
                "'regex' matches a whole cell, and 'to' is all that replaces it: regex: (.+)s, to: \\1",
            )
        self._regex = compile_regex(spec.regex) if spec.regex else None
        try:
            if self._regex:
                self._regex.sub(spec.to, "")
        except (re.error, IndexError) as error:
            fail(spec.to, f"bad replacement {spec.to!r}: {error}.")
        self._texts = _PLACEHOLDER.split(spec.template)[::2]
        sources = _PLACEHOLDER.findall(spec.template) if spec.template else [spec.source or target]
        self._sources = [] if self.constant else [self._source(source) for source in sources]
        self._from_cell: Memo[str | None] | None = None  # Most values depend on one cell of the word alone.
        if len(self.reads) == 1 and COMMENT not in self.reads and not self.named:
            views = [source.view or str for _, source in self._sources]
            self._from_cell = Memo(lambda cell: self._made([view(cell) for view in views]))

    def _checked(self, text: str) -> str:
        if not text or text != self._fitted(text):
            fail(
                text,
                f"{text!r} cannot stand in this cell: it is empty or holds a tab, line break, space or |.",
            )
        return str(text)

    def _fitted(self, text: str) -> str:
        """Text that the target column can hold."""
        gap = " " if self.target.column in (FORM, LEMMA, MISC, COMMENT) else "_"
        text = gap.join(text.replace("\0", " ").split())
        is_item = self.target.key and self.target.column != COMMENT
        return normalize("NFC", text.replace("|", "/") if is_item else text) or "_"

    def _source(self, reference: str) -> tuple[str, Field]:
        name, dot, rest = reference.partition(".")
        if not dot or name in KEYED:
            name, rest = self._subject, reference
        if name != MATCHED and name not in self._names:
            fail(
                reference, f"no word of the pattern is named '{name}'. {suggest(name, [MATCHED, *self._names, *KEYED])}"
            )
        source = get_field(rest)
        self.reads.add(source.column)
        self.named = self.named or name != MATCHED
        return name, source

    def for_matches(self, sentence: Sentence, matches: Matches) -> list[str | None]:
        """The text to write for each match, or None to leave its cell as it is."""
        if self.constant:
            return [self.constant] * len(matches)
        if self._from_cell is not None:
            [column] = self.reads
            return [self._from_cell[word[column]] for word in matches]
        values: list[list[str]] = [[] for _ in matches]
        for name, source in self._sources:
            for own, word in zip(values, matches.named(name), strict=True):
                own.append("_" if word is None else source.read(sentence, word))
        return list(map(self._made, values))

    def _made(self, values: list[str]) -> str | None:
        spec = self._spec
        if spec.template:
            filled = zip(self._texts, [*values, ""], strict=True)
            text = "".join([literal + ("" if value == "_" else value) for literal, value in filled])
        elif (text := values[0]) == "_":
            return None
        if self._regex:
            if not (found := self._regex.fullmatch(text)):
                return None
            text = found.expand(spec.to)
        if spec.case != "keep":
            text = lower(text) if spec.case == "lower" else text.upper()
        if spec.map:
            if text not in spec.map:
                return None
            text = str(spec.map[text])
        return text if text.isascii() and text.isalnum() else self._fitted(text)
