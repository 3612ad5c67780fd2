"""Worker processes on this machine."""

import multiprocessing
import os
import pickle
import signal
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from multiprocessing import current_process, parent_process
from pathlib import Path
from threading import Thread
from typing import Any

from ..errors import TreetransformError, UsageError
from .parcel import Parcel
from .pool import Pool, Work

MOST_PROCESSES_ON_WINDOWS = 61
_work: Work


def may_start_processes() -> bool:
    if getattr(current_process(), "_inheriting", False):
        # We are a worker that is running the user's unguarded script again. The parent will explain.
        raise SystemExit(1)
    return not current_process().daemon


def _start_worker(work: Work | Path) -> None:
    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    global _work
    _work = pickle.loads(work.read_bytes()) if isinstance(work, Path) else work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl-C.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=follow_parent, daemon=True).start()


def _do(item: Any) -> Any:
    return _work(item)


@contextmanager
def processes(work: Work, jobs: int) -> Iterator[Pool]:
    if sys.platform == "win32":
        jobs = min(jobs, MOST_PROCESSES_ON_WINDOWS)
    forks = multiprocessing.get_start_method() == "fork"
    with ExitStack() as stack:
        given: Work | Path = work
        if not forks:
            # In a file, as a large argument blocks for ever in the pipe to a worker that fails to start.
            given = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="treetransform-")), "work")
            given.write_bytes(pickle.dumps(Parcel.of(work, with_plugins=False)))
        pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(given,))
        stack.callback(pool.shutdown, cancel_futures=True)
        if not forks and isinstance(pool.submit(os.getpid).exception(), BrokenProcessPool):
            raise UsageError(
                "the worker processes could not start. On this system each of them imports your script, so it must "
                """be a file that does its work under `if __name__ == "__main__":`. Or use one process (jobs=1)."""
            )
        try:
            yield Pool(lambda item: pool.submit(_do, item), Future.result, jobs)
        except BrokenProcessPool:
            raise TreetransformError(
                "a worker process died, perhaps for lack of memory. Try again with -j 1."
            ) from None
