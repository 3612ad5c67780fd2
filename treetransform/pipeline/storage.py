"""Where the texts between the steps of a parse are kept: on disk for a corpus, in memory for an utterance."""

import shlex
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from io import BytesIO
from pathlib import Path
from typing import IO, NamedTuple, Protocol

from ..engine.apply import Progress
from ..parsers.base import Parser, Task
from ..treebank.reader import Source

WriteLog = Callable[[IO[bytes]], None]


class Answer(NamedTuple):
    output: Source
    messages: str  # the end of what the parser said on the side


class Storage(Protocol):
    """Texts by name."""

    def writing(self, name: str) -> AbstractContextManager[IO[bytes]]: ...

    def reading(self, name: str) -> AbstractContextManager[IO[bytes]]: ...

    def source(self, name: str, shown_as: str) -> Source: ...

    def ask(self, parser: Parser, task: Task, given: str, answer: str) -> Answer:
        """Let a parser or tagger work on the text `given`, and keep its output as `answer`."""

    def rescue(self, given: str, answer: str, write_log: WriteLog) -> str:
        """Save what a failed parser has finished, with the log for it. Returns a note on where, if anywhere."""


def _output_name(task: Task) -> str:
    return "the parser's output" if task == "parse" else "the tagger's output"


class InMemory:
    def __init__(self) -> None:
        self._texts: dict[str, bytes] = {}

    @contextmanager
    def writing(self, name: str) -> Iterator[IO[bytes]]:
        file = BytesIO()
        yield file
        self._texts[name] = file.getvalue()

    def reading(self, name: str) -> IO[bytes]:
        return BytesIO(self._texts[name])

    def source(self, name: str, shown_as: str) -> Source:
        return Source(self._texts[name], name=shown_as)

    def ask(self, parser: Parser, task: Task, given: str, answer: str) -> Answer:
        output, messages = parser.on_text(task, self._texts[given].decode())
        return Answer(Source(output.encode(errors="surrogatepass"), name=_output_name(task)), messages)

    def rescue(self, given: str, answer: str, write_log: WriteLog) -> str:
        return ""


class OnDisk:
    """Files, not pipes, so memory stays flat and nothing can block."""

    def __init__(self, folder: Path, progress: Progress | None = None) -> None:
        self._folder = folder
        self._progress = progress

    def writing(self, name: str) -> IO[bytes]:
        return (self._folder / name).open("wb")

    def reading(self, name: str) -> IO[bytes]:
        return (self._folder / name).open("rb")

    def source(self, name: str, shown_as: str) -> Source:
        return Source(self._folder / name, name=shown_as)

    def ask(self, parser: Parser, task: Task, given: str, answer: str) -> Answer:
        (self._folder / answer).unlink(missing_ok=True)
        messages = parser.on_file(task, self._folder / given, self._folder / answer, self._progress)
        return Answer(self.source(answer, _output_name(task)), messages)

    def rescue(self, given: str, answer: str, write_log: WriteLog) -> str:
        """Parsing may have taken hours."""
        parsed = self._folder / answer
        if not parsed.exists() or not parsed.stat().st_size:
            return ""
        kept = Path(tempfile.mkdtemp(prefix="treetransform-unfinished-"))
        with (kept / "log.jsonl").open("wb") as file:
            write_log(file)
        for name in (given, answer):
            shutil.move(self._folder / name, kept)
        place = shlex.quote(str(kept))
        return (
            f"\nThe parser's input and output are kept in {kept}. Complete or correct {answer} there, then run:\n"
            f"  treetransform restore {place}/{answer} --log {place}/log.jsonl -o OUT"
        )


@contextmanager
def on_disk(progress: Progress | None = None) -> Iterator[OnDisk]:
    with tempfile.TemporaryDirectory(prefix="treetransform-") as folder:
        yield OnDisk(Path(folder), progress)
