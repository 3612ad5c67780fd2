"""The ways from sentences to their trees. Each is made of one or more parses."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import IO, Protocol

from ..engine.summary import Summary
from ..errors import ParserError, RuleError
from ..evaluation.vote import vote
from ..models.chooser_tables import ChooserTables
from ..treebank.reader import Source
from .choosing import choose
from .parsing import Parsing, RescuedParse
from .standing_down import Judge
from .storage import Storage
from .tagging import TaggedSource
from .view import View

_numbers = count(1)  # Routes may lie within routes, and each text that they keep needs a name of its own.


class Route(Protocol):
    def parse(self, source: Source, storage: Storage, output: IO[bytes]) -> Summary:
        """The source can be read more than once."""


def _new_name() -> str:
    return f"parse-{next(_numbers)}.conllu"


def _parse_a_part(route: Route, source: Source, storage: Storage, name: str) -> Summary:
    """One of several parses that make a result."""
    try:
        with storage.writing(name) as file:
            return route.parse(source, storage, file)
    except RescuedParse as error:
        note = "That gives only the parse that failed, which is one of several. For the whole result, run this again."
        raise ParserError(f"{error}\n{note}") from None


def _kept(route: Route, source: Source, storage: Storage) -> tuple[Source, Summary]:
    name = _new_name()
    summary = _parse_a_part(route, source, storage, name)
    return storage.source(name, "a parse"), summary


def _all_kept(routes: Sequence[Route], source: Source, storage: Storage) -> tuple[list[Source], list[Summary]]:
    kept = [_kept(route, source, storage) for route in routes]
    return [parse for parse, _ in kept], [summary for _, summary in kept]


class Direct:
    """The rules as they are written."""

    def __init__(self, view: View, parsing: Parsing) -> None:
        self._view, self._parsing = view, parsing
        parsing.check(view, "blind")

    def parse(self, source: Source, storage: Storage, output: IO[bytes]) -> Summary:
        return self._parsing.there_and_back(self._view, source, storage, output)


class SecondPass:
    """The trees of a first parse guide the rules."""

    def __init__(self, view: View, parsing: Parsing) -> None:
        self._view, self._parsing = view, parsing
        parsing.check(view, "oracle")
        self._first = Direct(view.first_pass(), parsing)

    def parse(self, source: Source, storage: Storage, output: IO[bytes]) -> Summary:
        parsed, _ = _kept(self._first, source, storage)
        if isinstance(source, TaggedSource):
            parsed = TaggedSource(parsed, source.tags)
        summary = self._parsing.there_and_back(self._view, parsed, storage, output, "oracle")
        summary.way = "second pass"
        return summary


class StandingDown:
    """Each sentence is parsed without the rules that consult the parser, and again with them only if it needs them."""

    def __init__(self, view: View, without: View, parsing: Parsing) -> None:
        self._view, self._parsing = view, parsing
        parsing.check(view, "blind")
        self._without = Direct(without, parsing)

    def parse(self, source: Source, storage: Storage, output: IO[bytes]) -> Summary:
        first_name, second_name, marks_name = _new_name(), _new_name(), _new_name()
        first_summary = _parse_a_part(self._without, source, storage, first_name)
        with storage.writing(second_name) as file, storage.writing(marks_name) as marks:
            judge = Judge(self._view.ruleset, storage.source(first_name, "the plain parse"), marks)
            summary = self._parsing.there_and_back(self._view, source, storage, file, select=judge.select)
        with (
            storage.reading(first_name) as first,
            storage.reading(second_name) as second,
            storage.reading(marks_name) as marks,
        ):
            seconds = _sentences_in(second)
            for sentence in _sentences_in(first):
                output.write(next(seconds) if marks.read(1) == Judge.PARSED_AGAIN else sentence)
        for total in ("sentences_written", "words_written", "sentences_merged"):
            summary.totals[total] = first_summary.totals[total]
        summary.repairs.update(first_summary.repairs)
        return summary


def _sentences_in(file: IO[bytes]) -> Iterator[bytes]:
    lines = []
    for line in file:
        lines.append(line)
        if line == b"\n":
            yield b"".join(lines)
            lines = []


class Idle:
    """The plain parse, for rules that were found not to help this parser."""

    def __init__(self, plain: Route) -> None:
        self._plain = plain

    def parse(self, source: Source, storage: Storage, output: IO[bytes]) -> Summary:
        summary = self._plain.parse(source, storage, output)
        summary.totals["sentences_left_by_fit"] = summary.totals["sentences_read"]
        return summary


class Vote:
    def __init__(self, routes: Sequence[Route], several_roots: bool) -> None:
        self._routes, self._several_roots = routes, several_roots

    def parse(self, source: Source, storage: Storage, output: IO[bytes]) -> Summary:
        """The summary is that of the first view."""
        parses, summaries = _all_kept(self._routes, source, storage)
        output.writelines(text.encode() for text in vote(parses, self._several_roots))
        return summaries[0]


class Choice:
    """A chooser picks from the parses. The plain one is first."""

    def __init__(self, routes: Sequence[Route], tables: ChooserTables, several_roots: bool) -> None:
        from ..models.chooser import Chooser  # It needs numpy, which the other routes do without.

        if tables.parses != len(routes):
            raise RuleError(
                f"the chooser was fitted on {tables.parses - 1} views, not {len(routes) - 1}. Fit it again."
            )
        self._routes, self._several_roots = routes, several_roots
        self._chooser = Chooser.load(tables)

    def parse(self, source: Source, storage: Storage, output: IO[bytes]) -> Summary:
        """The summary is that of the first view."""
        parses, summaries = _all_kept(self._routes, source, storage)
        tagged = source.tags.output if isinstance(source, TaggedSource) else source
        output.writelines(text.encode() for text in choose(self._chooser, tagged, parses, self._several_roots))
        summary = summaries[1]
        summary.totals["sentences_chosen"] = summary.totals["sentences_read"]
        return summary
