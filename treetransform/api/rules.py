"""Rule sets, and the way there and back."""

from collections.abc import Iterable
from contextlib import nullcontext
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack, overload

from ..edits.log import LogReader
from ..engine import on_disk
from ..engine.apply import apply
from ..engine.correcting.restore import restore_corrected
from ..engine.correcting.written import clues_for
from ..engine.invert import invert as invert_stream
from ..engine.job import start
from ..engine.parallel import Workers
from ..engine.plan import way_of
from ..engine.restore import columns_to_take
from ..engine.restore import restore as restore_stream
from ..engine.summary import Summary
from ..errors import UsageError
from ..parsers import LoadedPipeline, ParserLike, is_loaded_pipeline, load_parser
from ..pipeline.cleaning import Cleaner
from ..pipeline.pipeline import Options
from ..pipeline.transcripts import clean_file, preparing
from ..pipeline.view import make_view
from ..rulefiles import ruleset as loaded
from ..rulefiles.load import load_ruleset
from ..rulefiles.save import save_folder
from ..ruletypes.training_data import FitReport
from ..transcripts.opening import Reading
from ..transcripts.utterance import Utterance
from ..treebank.files import PathLike, writing
from ..treebank.reader import Source
from .fluent import Fluent, fluent
from .hook import DocumentHook, Hook
from .values import Given, Input, Kind, Output, Text, as_source

if TYPE_CHECKING:
    from ..render.changes import Changes
    from .transcripts import Like

RuleSource = PathLike | dict[str, Any]


class Log:
    """A backup log in memory."""

    def __init__(self, data: bytes, summary: Summary | None = None, output: bytes | None = None) -> None:
        self.data = data
        self.summary = summary
        self.output = output  # what `apply` gave, to compare corrections with; it is not saved

    def save(self, path: PathLike, *, force: bool = False) -> None:
        """Without `force`, it does not replace a file with other contents: that may be some file's only log."""
        if not force and Path(path).is_file() and b"".join(Source(path).chunks()) not in (b"", self.data):
            raise UsageError(f"{path} exists. Choose another name, or say force=True to replace it.")
        with writing(path) as (file,):
            file.write(self.data)


class _WrapOptions(TypedDict, total=False):
    tagger: ParserLike | None
    take: str | Iterable[str]
    retrained: bool
    second_pass: bool
    sentences: bool
    mark: bool
    fallback: bool
    timeout: float | None


class RuleSet(loaded.RuleSet):
    """Make one with `load_rules`."""

    def __init__(self, ruleset: loaded.RuleSet, report: FitReport | None = None) -> None:
        super().__init__(ruleset.rules, ruleset.settings, ruleset.files)
        self.report = report or []  # after `fit`: how each part did on held-out sentences

    def __repr__(self) -> str:
        return f"<RuleSet: {', '.join(rule.name for rule in self.rules)}>"

    def _preparing(self, tagger: ParserLike | None, reading: Reading) -> on_disk.Tagging:
        return preparing(self.settings.keep_whole, None if tagger is None else load_parser(tagger), reading)

    @overload
    def apply(
        self, sentences: Text, *, blind: bool = ..., oracle: bool = ..., tagger: ParserLike | None = ...
    ) -> tuple[str, Log]: ...
    @overload
    def apply(
        self, sentences: Kind, *, blind: bool = ..., oracle: bool = ..., tagger: ParserLike | None = ...
    ) -> tuple[Kind, Log]: ...
    @overload
    def apply(
        self, sentences: Input, *, blind: bool = ..., oracle: bool = ..., tagger: ParserLike | None = ...
    ) -> tuple[Output, Log]: ...
    def apply(
        self, sentences: Input, *, blind: bool = False, oracle: bool = False, tagger: ParserLike | None = None
    ) -> tuple[Output, Log]:
        """Transform sentences in memory."""
        given, way = Given(sentences), way_of(blind, oracle)
        output, log = BytesIO(), BytesIO()
        with self._preparing(tagger, Reading())(given.source()) as source:
            summary = apply(self, source, output, log, way)
        return given.same_kind(output.getvalue().decode()), Log(log.getvalue(), summary, output.getvalue())

    def apply_file(
        self,
        source: PathLike,
        output: PathLike,
        log: PathLike | None = None,
        *,
        blind: bool = False,
        oracle: bool = False,
        format: str | None = None,
        column: str | None = None,
        tagger: ParserLike | None = None,
        encoding: str = "utf-8",
        jobs: int | None = 1,
        force: bool = False,
    ) -> Summary:
        """Transform a file of any size, in constant memory."""
        way, tagging = way_of(blind, oracle), self._preparing(tagger, Reading(format, column))
        return on_disk.apply_file(
            self, Source(source, encoding), output, log, way, tagging=tagging, force=force, workers=Workers(jobs)
        )

    @cached_property
    def _cleaner(self) -> Cleaner:
        return Cleaner(self)

    @overload
    def clean(self, text: str | Utterance, *, tagger: ParserLike | None = ...) -> Fluent: ...  # type: ignore[overload-overlap]
    @overload
    def clean(self, text: Iterable[str | Utterance], *, tagger: ParserLike | None = ...) -> list[Fluent]: ...
    def clean(
        self, text: str | Utterance | Iterable[str | Utterance], *, tagger: ParserLike | None = None
    ) -> Fluent | list[Fluent]:
        """The fluent text, and the spans that went. A list gives a list."""
        cleaner = self._cleaner if tagger is None else Cleaner(self, load_parser(tagger))
        if isinstance(text, str | Utterance) or not isinstance(text, Iterable):
            return fluent(cleaner, [text])[0]
        return fluent(cleaner, text)

    def clean_file(
        self,
        source: PathLike,
        output: PathLike,
        *,
        format: str | None = None,
        column: str | None = None,
        tagger: ParserLike | None = None,
        encoding: str = "utf-8",
        jobs: int | None = 1,
    ) -> Summary:
        """The same for a transcript of any size, as `treetransform clean` does it."""
        loaded = None if tagger is None else load_parser(tagger)
        return clean_file(self, Source(source, encoding), Reading(format, column), output, loaded, Workers(jobs))

    @overload
    def wrap(self, parser: LoadedPipeline, **options: Unpack[_WrapOptions]) -> DocumentHook: ...
    @overload
    def wrap(self, parser: ParserLike, **options: Unpack[_WrapOptions]) -> Hook: ...
    def wrap(
        self,
        parser: ParserLike,
        *,
        tagger: ParserLike | None = None,
        take: str | Iterable[str] = (),
        retrained: bool = False,
        second_pass: bool = False,
        sentences: bool = False,
        mark: bool = False,
        fallback: bool = False,
        timeout: float | None = None,
    ) -> Hook:
        """A function that parses through the rules. With `fallback`, a failure gives the plain parse."""
        view = make_view(self, parser, retrained, timeout)
        loaded = load_parser(tagger, timeout) if tagger else None
        options = Options(loaded, second_pass, columns_to_take(take), sentences=sentences, mark=mark)
        return DocumentHook(view, options, fallback) if is_loaded_pipeline(parser) else Hook([view], options, fallback)

    def fit(
        self,
        treebank: Input,
        *,
        tagger: ParserLike | None = None,
        parser: ParserLike | None = None,
        encoder: PathLike | None = None,
        like: "Like | None" = None,
        format: str | None = None,
        column: str | None = None,
    ) -> "RuleSet":
        """A new rule set, with what these rules can learn from a treebank, and from the transcripts `like`.

        With a `parser`, it has a chooser too. With an `encoder`, which is a Hugging Face name or a folder, its
        detectors read words through that.
        """
        from ..training.fit import fit_with
        from .transcripts import transcripts_of

        loaded_tagger, loaded_parser = (None if given is None else load_parser(given) for given in (tagger, parser))
        encoder_name = None if encoder is None else str(encoder)
        transcripts = transcripts_of(like, format, column).texts
        return RuleSet(*fit_with(self, [as_source(treebank)], loaded_tagger, loaded_parser, encoder_name, transcripts))

    def save(self, folder: PathLike) -> None:
        save_folder(self, self.report, folder)

    def show(self, sentences: Input, *, blind: bool = False) -> "Changes":
        """Before and after, for the sentences that change. Print it, or let Jupyter draw it."""
        from ..render.changes import Changes
        from ..render.figures import changes

        with (
            self._preparing(None, Reading())(as_source(sentences)) as source,
            start(self, source, way_of(blind, oracle=False)) as job,
        ):
            return Changes(changes(job))


def load_rules(*sources: RuleSource | list[RuleSource]) -> RuleSet:
    """Each source is a rule file, a fitted folder, the name of a shipped set, or a rule file's data as a dict."""
    flat: list[RuleSource] = []
    for source in sources:
        flat += source if isinstance(source, list) else [source]
    return RuleSet(load_ruleset(flat))


class _RestoreOptions(TypedDict, total=False):
    take: str | Iterable[str]
    corrections: bool
    original: Input | None
    rules: RuleSet | None


@overload
def restore(sentences: Text, log: Log | PathLike, **options: Unpack[_RestoreOptions]) -> str: ...
@overload
def restore(sentences: Kind, log: Log | PathLike, **options: Unpack[_RestoreOptions]) -> Kind: ...
@overload
def restore(sentences: Input, log: Log | PathLike, **options: Unpack[_RestoreOptions]) -> Output: ...
def restore(
    sentences: Input,
    log: Log | PathLike,
    *,
    take: str | Iterable[str] = (),
    corrections: bool = False,
    original: Input | None = None,
    rules: RuleSet | None = None,
) -> Output:
    """The input again: exactly if `sentences` are unchanged, with their trees if a parser gave them some.

    With `corrections`, the cells and comments that someone has changed go onto the input. A log that was saved may
    ask for the `original`, which is the input or the unedited output of `apply`, and for the `rules`.
    """
    given, output, columns = Given(sentences), BytesIO(), columns_to_take(take)
    if corrections and original is None and isinstance(log, Log):
        original = log.output
    clues = clues_for(corrections, columns, None if original is None else as_source(original), rules)
    opened = nullcontext(LogReader(BytesIO(log.data), "log")) if isinstance(log, Log) else on_disk.open_log(log)
    with opened as reader:
        if clues:
            summary = restore_corrected(given.source(), reader, output, clues)
        else:
            summary = restore_stream(given.source(), reader, output, columns)
    if isinstance(sentences, bytes):
        return output.getvalue()
    encoding = reader.header.encoding if "sentences_restored" in summary.totals else "utf-8"
    return given.one_if_one(output.getvalue().decode(encoding))


def restore_file(
    source: PathLike,
    output: PathLike,
    log: PathLike | None = None,
    *,
    take: str | Iterable[str] = (),
    corrections: bool = False,
    original: PathLike | None = None,
    rules: RuleSet | None = None,
    jobs: int | None = 1,
) -> Summary:
    """The same between files of any size, in constant memory."""
    columns = columns_to_take(take)
    if clues := clues_for(corrections, columns, None if original is None else Source(original), rules):
        return on_disk.restore_corrected_file(Source(source), output, log, clues)
    return on_disk.restore_file(Source(source), output, log, columns, workers=Workers(jobs))


@overload
def invert(sentences: Text, rules: RuleSet) -> str: ...
@overload
def invert(sentences: Kind, rules: RuleSet) -> Kind: ...
@overload
def invert(sentences: Input, rules: RuleSet) -> Output: ...
def invert(sentences: Input, rules: RuleSet) -> Output:
    """Run only the inverses of the rules, last to first, on trees that have no log."""
    given, output = Given(sentences), BytesIO()
    invert_stream(rules, given.source(), output)
    return given.one_if_one(output.getvalue().decode())


def load_model(
    folder: PathLike,
    *,
    parser: ParserLike | None = None,
    tagger: ParserLike | None = None,
    sentences: bool = False,
    mark: bool = False,
    fallback: bool = False,
) -> Hook:
    """Like `wrap`, for a model folder. A parser that is a command must be given again."""
    from ..training.model import open_model

    model = open_model(Path(folder), parser, tagger)
    return Hook(model.views, Options(model.tagger, plain=model.plain, sentences=sentences, mark=mark), fallback)
