"""Keeps what a long `run` has finished, so that the same command can go on after an interruption."""

import os
import shutil
import time
from collections.abc import Sequence
from functools import cached_property
from hashlib import file_digest, sha256
from pathlib import Path

from ..treebank.files import PathLike, is_stream, writing
from .pipeline import Pipeline

WORTH_KEEPING = 10.0  # seconds; a shorter run leaves nothing behind


class Unfinished:
    """A hidden folder beside the output, until the whole run is done.

    Its files are named by a digest of the input, the rules, the parsers and the options, so none is used for another.
    """

    def __init__(self, pipeline: Pipeline, reading: object, outputs: Sequence[PathLike]) -> None:
        first = Path(os.path.realpath(outputs[0]))
        self.folder = first.with_name(f".{first.name[:50]}.unfinished")
        self._pipeline, self._reading = pipeline, reading
        self._has_place = not any(map(is_stream, outputs))
        self._is_resumed = self._has_place and self.folder.is_dir()
        self._started = time.monotonic()

    @cached_property
    def _setup(self) -> str:
        """Empty if a change could go unnoticed, as in a plugin or a function."""
        pipeline, options = self._pipeline, self._pipeline.options
        prints = [view.ruleset.fingerprint for view in pipeline.all_views]
        prints += [parser.fingerprint for parser in pipeline.parsers]
        flags = [options.second_pass, sorted(options.take), options.sentences, options.mark, self._reading]
        return repr([prints, flags, [view.trained for view in pipeline.views]]) if all(prints) else ""

    def _path(self, content: bytes) -> Path:
        return self.folder / sha256(self._setup.encode() + content).hexdigest()

    def _keep(self, content: bytes, result: bytes) -> None:
        self.folder.mkdir(exist_ok=True, mode=0o700)
        path = self._path(content)
        if not path.exists():
            with writing(path) as (file,):
                file.write(result)

    def _is_worth_keeping(self) -> bool:
        return self._has_place and time.monotonic() - self._started >= WORTH_KEEPING and bool(self._setup)

    def part(self, given: bytes) -> bytes | None:
        """The output for a part of the input, if an earlier run got that far."""
        if self._is_resumed and self._setup and (path := self._path(given)).is_file():
            return path.read_bytes()
        return None

    def keep_part(self, given: bytes, output: bytes) -> None:
        if self._is_worth_keeping():
            self._keep(given, output)

    def has_file(self, source: PathLike, output: PathLike) -> bool:
        if not self._is_resumed or is_stream(source) or not os.path.isfile(output):
            return False
        return self.part(_digests(source, output)) is not None

    def keep_file(self, source: PathLike, output: PathLike) -> None:
        if self._is_worth_keeping() and not is_stream(source):
            self._keep(_digests(source, output), b"")

    def remove(self) -> None:
        if self._has_place:
            shutil.rmtree(self.folder, ignore_errors=True)


def _digests(*paths: PathLike) -> bytes:
    digests = b""
    for path in paths:
        with open(path, "rb") as file:
            digests += file_digest(file, "sha256").digest()
    return digests
