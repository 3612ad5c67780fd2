"""The component that `nlp.add_pipe("treetransform")` adds."""

import warnings
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, Self

import msgspec

from ..errors import RuleError
from ..parsers.spacy import Spacy, SpacyTrees, parsers_in
from ..parsers.spacy_docs import add_extensions
from ..pipeline.cleaning import Cleaner
from ..pipeline.pipeline import Options, Pipeline
from ..pipeline.view import make_view
from ..rulefiles.fitted_folder import fitted_files
from ..rulefiles.load import load_ruleset
from ..rulefiles.ruleset import RuleSet
from ..rulefiles.save import save_ruleset
from ..treebank.files import PathLike, writing_folder
from .documents import annotate_docs, cleaner_for


class _Compiled(NamedTuple):
    names: list[str]  # of the components that were running, which a user may change at any time
    cleaner: Cleaner
    pipeline: Pipeline | None


class Component:
    def __init__(self, nlp: Any, name: str, sources: list[Any], retrained: bool) -> None:
        add_extensions()
        self.name = name
        self._nlp, self._sources, self._retrained = nlp, sources, retrained
        self._compiled: _Compiled | None = None
        self._folder: TemporaryDirectory[str] | None = None
        self._ruleset: RuleSet | None
        try:
            self._ruleset = load_ruleset(sources)
        except RuleError:
            # To load a saved pipeline, spaCy first makes it from its config, whose paths may be gone.
            # Otherwise the error comes again on first use.
            self._ruleset = None

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_compiled": None, "_folder": None}

    def __call__(self, doc: Any) -> Any:
        self._annotate([doc])
        return doc

    def pipe(self, docs: Iterable[Any], *, batch_size: int = 256) -> Iterator[Any]:
        remaining = iter(docs)
        while batch := list(islice(remaining, batch_size)):
            self._annotate(batch)
            yield from batch

    def _annotate(self, docs: list[Any]) -> None:
        compiled, names = self._compiled, list(self._nlp.pipe_names)
        if compiled is None or compiled.names != names:
            compiled = self._compiled = self._compile(names)
        annotate_docs(docs, compiled.cleaner, compiled.pipeline)

    def _compile(self, names: list[str]) -> _Compiled:
        ruleset, parsers, pipeline = self._rules(), parsers_in(self._nlp), None
        if parsers and self.name in names[: names.index(parsers[-1])]:
            warnings.warn(
                f"'{self.name}' comes before '{parsers[-1]}', so it gives only the fluent text. "
                f"For trees too, add it with after='{parsers[-1]}'.",
                stacklevel=1,
            )
        elif parsers:
            pipeline = Pipeline([make_view(ruleset, SpacyTrees(self._nlp), self._retrained)], Options())
        return _Compiled(names, cleaner_for(ruleset, Spacy(self._nlp)), pipeline)

    def _rules(self) -> RuleSet:
        if self._ruleset is None:
            self._ruleset = load_ruleset(self._sources)
        return self._ruleset

    def _files(self) -> dict[str, bytes]:
        """Those of a fitted folder, which stands alone."""
        with TemporaryDirectory(prefix="treetransform-") as folder:
            save_ruleset(self._rules(), Path(folder), [])
            return {file.name: file.read_bytes() for file in sorted(Path(folder).iterdir())}

    def to_disk(self, path: PathLike, *, exclude: Iterable[str] = ()) -> None:
        files = self._files()  # First, as the rules may have come from this very folder.
        with writing_folder(path, earlier=fitted_files) as folder:
            _write(files, folder)

    def from_disk(self, path: PathLike, *, exclude: Iterable[str] = ()) -> Self:
        self._ruleset, self._compiled = load_ruleset([Path(path).resolve()]), None
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return msgspec.msgpack.encode(self._files())

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self._folder = TemporaryDirectory(prefix="treetransform-")  # It stays: a rule may open its model later.
        _write(msgspec.msgpack.decode(data, type=dict[str, bytes]), Path(self._folder.name))
        return self.from_disk(self._folder.name)


def _write(files: dict[str, bytes], folder: Path) -> None:
    for name, data in files.items():
        (folder / Path(name).name).write_bytes(data)
