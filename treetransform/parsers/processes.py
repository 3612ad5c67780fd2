"""Starts other programs, and stops them together with all that they started."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import IO

Process = subprocess.Popen[bytes]


class StopSwitch:
    """Ctrl-C reaches only the main thread, which must stop the programs that its other threads wait for."""

    def __init__(self) -> None:
        self.stopped = False
        self.running: set[Process] = set()

    def connect(self) -> None:
        """From now on it holds for the programs that this context starts, and for no others."""
        _switches.set((*_switches.get(), self))

    def stop(self) -> None:
        self.stopped = True
        for process in self.running.copy():
            _kill(process)


_switches: ContextVar[tuple[StopSwitch, ...]] = ContextVar("switches", default=())


@contextmanager
def started(
    command: str | Sequence[str], stdin: IO[bytes] | None, stdout: IO[bytes], stderr: IO[bytes]
) -> Iterator[Process]:
    """A string is a user's command line, for the shell. A list of arguments needs none."""
    process = subprocess.Popen(
        command,
        shell=isinstance(command, str),
        stdin=stdin or subprocess.DEVNULL,
        stdout=stdout,
        stderr=stderr,
        process_group=None if sys.platform == "win32" else 0,
    )
    switches = _switches.get()
    try:
        for switch in switches:
            switch.running.add(process)
            if switch.stopped:
                _kill(process)
        yield process
    finally:
        _kill(process)
        process.wait()
        for switch in switches:
            switch.running.discard(process)


def _kill(process: Process) -> None:
    if process.returncode is not None:
        return
    if sys.platform == "win32":
        with suppress(OSError):
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
        process.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group that has just ended.
            os.killpg(process.pid, signal.SIGKILL)
