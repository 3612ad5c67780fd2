"""A parser that is a command line."""

import os
import re
import shlex
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from ..errors import ParserError, UsageError
from ..treebank.batch import not_utf8
from .base import Parser, Task
from .processes import Process, started

_PARTS = re.compile(r"""\{(input|output|model)\}|\\.|['"]""", re.DOTALL)


def fill(command: str, **paths: Path | None) -> str:
    """Put file names into a command line so that the shell reads them as text, inside quotes too."""
    quote = ""

    def replace(found: re.Match[str]) -> str:
        nonlocal quote
        if found[1] is None:
            if found[0] in "'\"" and quote in ("", found[0]):
                quote = "" if quote else found[0]
            return found[0]
        path = paths.get(found[1])
        if path is None:
            raise UsageError(f"{found[0]} has no meaning here, in the command {command!r}.")
        return quote + shlex.quote(str(path.absolute())) + quote

    return _PARTS.sub(replace, command)


def execute(
    command: str | Sequence[str],
    name: str,
    timeout: float | None,
    stdin: IO[bytes] | None = None,
    stdout: IO[bytes] | None = None,
) -> str:
    """Run a command to its end, and return the end of its messages. Files, not pipes, so nothing can block."""
    with tempfile.TemporaryFile() as messages:
        with started(command, stdin, stdout or messages, messages) as process:
            problem = _wait_for(process, timeout)
        messages.seek(max(0, messages.seek(0, os.SEEK_END) - 2000))
        said = "\n".join(messages.read().decode(errors="replace").splitlines()[-10:])
    if problem:
        raise ParserError(with_messages(f"{name} {problem}.", said))
    return said


def _wait_for(process: Process, timeout: float | None) -> str | None:
    """What went wrong, if anything."""
    try:
        status = process.wait(timeout)
    except subprocess.TimeoutExpired:
        return f"timed out after {timeout:g} seconds (see --timeout)"
    if status > 0:
        return f"failed with exit status {status}"
    if status < 0:
        return f"was killed by signal {-status}"
    return None


def with_messages(message: str, said: str) -> str:
    return f"{message}\nThe end of its error output:\n{said}" if said.strip() else message


class Command(Parser):
    """`{input}` and `{output}` stand for files; without them, standard input and output are used."""

    def __init__(self, command: str, model: Path | None = None) -> None:
        if not command.strip():
            raise UsageError("the parser's command is empty.")
        self.name = f"the command {command[:60]!r}"
        self._command = command
        self._model = model
        self._processes = 1

    @property
    def fingerprint(self) -> str:
        from .command_files import command_fingerprint

        return command_fingerprint(f"{self._command} {shlex.quote(str(self._model.parent)) if self._model else ''}")

    def use_processes(self, count: int) -> None:
        self._processes = count

    def on_file(self, task: Task, source: Path, target: Path, progress: Callable[[int], object] | None = None) -> str:
        if self._processes == 1:
            return self._run(source, target)
        from .shares import in_shares

        return in_shares(self._run, source, target, self._processes)

    def _run(self, source: Path, target: Path) -> str:
        command = fill(self._command, input=source, output=target, model=self._model)
        with ExitStack() as stack:
            stdin = None if "{input}" in self._command else stack.enter_context(source.open("rb"))
            stdout = None if "{output}" in self._command else stack.enter_context(target.open("wb"))
            said = execute(command, self.name, self.timeout, stdin, stdout)
        if not target.exists():
            raise ParserError(with_messages(f"{self.name} did not write {{output}}.", said))
        return said

    def on_text(self, task: Task, text: str) -> tuple[str, str]:
        with tempfile.TemporaryDirectory() as folder:
            source, target = Path(folder, "input.conllu"), Path(folder, "output.conllu")
            source.write_bytes(text.encode())
            said = self._run(source, target)
            try:
                return target.read_bytes().decode(), said
            except UnicodeDecodeError:
                raise not_utf8("the parser's output") from None

    def parse(self, text: str) -> str:
        return self.on_text("parse", text)[0]
