"""The Python API. Each function is a thin call into the pipeline."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..edits.log import LogReader
from ..engine import apply as applying
from ..engine import on_disk
from ..engine.apply import way_of
from ..engine.parallel import Workers
from ..engine.restore import columns_to_take
from ..engine.restore import restore as restore_stream
from ..engine.summary import Summary
from ..errors import UsageError
from ..rulefiles import ruleset as loaded
from ..rulefiles.load import load_ruleset
from ..treebank.files import PathLike, writing, writing_folder
from ..treebank.reader import Source
from ..treebank.sentence import Sentence
from ..treebank.values import as_list, as_source, like

if TYPE_CHECKING:
    from ..parsers import ParserLike
    from ..render.changes import Changes


class Log:
    """A backup log in memory."""

    def __init__(self, data: bytes, summary: Summary | None = None) -> None:
        self.data = data
        self.summary = summary

    def save(self, path: PathLike, *, force: bool = False) -> None:
        """Without `force`, it does not replace a file with other contents: that may be some file's only log."""
        if not force and Path(path).is_file() and (there := b"".join(Source(path).chunks())) and there != self.data:
            raise UsageError(f"{path} exists. Choose another name, or say force=True to replace it.")
        with writing(path) as (file,):
            file.write(self.data)


def _tagging(tagger: "ParserLike | None") -> applying.Tagging | None:
    if tagger is None:
        return None
    from ..parsers import load_parser
    from ..parsers.tagging import tagging_with

    return tagging_with(load_parser(tagger))


class RuleSet(loaded.RuleSet):
    def __init__(self, ruleset: loaded.RuleSet, report: list[dict[str, Any]] | None = None) -> None:
        super().__init__(ruleset.rules, ruleset.settings, ruleset.files)
        self.report = report or []  # after `fit`: how each part did on held-out sentences

    def __repr__(self) -> str:
        return f"<RuleSet: {', '.join(rule.name for rule in self.rules)}>"

    def apply(
        self, sentences: Any, *, blind: bool = False, oracle: bool = False, tagger: "ParserLike | None" = None
    ) -> tuple[Any, Log]:
        """Transform CoNLL-U text, a Path or conllu.TokenLists, in memory."""
        sentences, output, log = as_list(sentences), io.BytesIO(), io.BytesIO()
        with applying.start(self, as_source(sentences), way_of(blind, oracle), _tagging(tagger)) as job:
            summary = applying.apply(job, output, log)
        return like(sentences, output.getvalue().decode(), one_for_one=False), Log(log.getvalue(), summary)

    def apply_file(
        self,
        source: PathLike,
        output: PathLike,
        log: PathLike | None = None,
        *,
        blind: bool = False,
        oracle: bool = False,
        tagger: "ParserLike | None" = None,
        encoding: str = "utf-8",
        jobs: int | None = 1,
        force: bool = False,
    ) -> Summary:
        """Transform a file of any size, in constant memory."""
        way, workers = way_of(blind, oracle), Workers(jobs)
        return on_disk.apply_file(
            self,
            Source(source, encoding),
            output,
            log,
            way,
            tagging=_tagging(tagger),
            force=force,
            workers=workers,
        )

    def wrap(
        self,
        parser: "ParserLike",
        *,
        tagger: "ParserLike | None" = None,
        take: str | Iterable[str] = (),
        retrained: bool = False,
        second_pass: bool = False,
        fallback: bool = False,
        timeout: float | None = None,
    ) -> Callable[[Any], Any]:
        """A function that parses through the rules. With `fallback`, a failure gives the plain parse."""
        from ..parsers import load_parser
        from ..pipeline.hook import Hook
        from ..pipeline.view import make_view

        view = make_view(self, parser, retrained, timeout)
        return Hook(
            [view],
            load_parser(tagger, timeout) if tagger else None,
            columns_to_take(take),
            second_pass,
            fallback,
        )

    def fit(self, treebank: Any, *, tagger: "ParserLike | None" = None) -> "RuleSet":
        """A new rule set, with the lists, detectors and inverses that these rules can learn from a treebank."""
        from ..engine.fit import fit

        return RuleSet(*fit(self, as_source(treebank), _tagging(tagger)))

    def save(self, folder: PathLike) -> None:
        from ..rulefiles.save import save_ruleset

        with writing_folder(folder, self.files) as temporary:
            save_ruleset(self, temporary, self.report)

    def show(self, sentences: Any, *, blind: bool = False) -> "Changes":
        """Before and after, for the sentences that change. Print it, or let Jupyter draw it."""
        from ..render.changes import Changes
        from ..render.figures import changes

        with applying.start(self, as_source(sentences), way_of(blind, False)) as job:
            return Changes(changes(job))


def load_rules(*sources: PathLike | dict[str, Any]) -> RuleSet:
    """Each source is a rule file, a fitted folder, the name of a shipped set, or a rule file's data as a dict."""
    return RuleSet(
        load_ruleset(item for source in sources for item in (source if isinstance(source, list) else [source]))
    )


def restore(sentences: Any, log: Log | PathLike, *, take: str | Iterable[str] = ()) -> Any:
    """The input again: exactly if `sentences` are unchanged, with their trees if a parser gave them some."""
    sentences, output = as_list(sentences), io.BytesIO()
    opened = nullcontext(LogReader(io.BytesIO(log.data), "log")) if isinstance(log, Log) else on_disk.open_log(log)
    with opened as reader:
        summary = restore_stream(as_source(sentences), reader, output, columns_to_take(take))
    if isinstance(sentences, bytes):
        return output.getvalue()
    return like(
        sentences,
        output.getvalue().decode(reader.header.encoding if "sentences_restored" in summary.totals else "utf-8"),
    )


def restore_file(
    source: PathLike,
    output: PathLike,
    log: PathLike | None = None,
    *,
    take: str | Iterable[str] = (),
    jobs: int | None = 1,
) -> Summary:
    return on_disk.restore_file(Source(source), output, log, columns_to_take(take), workers=Workers(jobs))


def read(sentences: Any, *, encoding: str = "utf-8") -> Iterator[Sentence]:
    """Stream sentences from CoNLL-U text or a Path."""
    return as_source(sentences, encoding).sentences()


def load_model(
    folder: PathLike, *, parser: str | None = None, tagger: str | None = None, fallback: bool = False
) -> Callable[[Any], Any]:
    """Like `wrap`, for a model folder. A parser that is a command must be given again."""
    from ..pipeline.hook import Hook
    from ..training.model import open_model

    model = open_model(Path(folder), parser, tagger)
    return Hook(model.views, model.tagger, frozenset(), False, fallback)


def evaluate(gold: Any, system: Any, *, against: Any = None, by: Iterable[str] = ()) -> dict[str, Any]:
    """The report of `treetransform eval --json`."""
    from ..evaluation.score import report

    return report(as_source(gold), as_source(system), None if against is None else as_source(against), list(by))
