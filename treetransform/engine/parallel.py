"""Maps one worker over batches, in order and in bounded memory: here, in processes, or on a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from ..errors import TreetransformError, UsageError, require

Item = TypeVar("Item")
Output = TypeVar("Output")
Submit = Callable[[Any], Any]  # from an item to its future
WORTH_PROCESSES = 16  # batches; with fewer, starting processes costs more than it gains


class Workers(NamedTuple):
    jobs: int | None = 1  # None: all cores, if the input is large enough
    scheduler: str | None = None


ALONE = Workers()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(work: Callable[[Item], Output], items: Iterable[Item], workers: Workers) -> Iterator[Output]:
    items = iter(items)
    jobs = workers.jobs or cores()
    if jobs > 1 and not workers.scheduler:
        enough = 2 if workers.jobs else WORTH_PROCESSES
        first = list(islice(items, enough))
        items, jobs = chain(first, items), jobs if len(first) == enough else 1
    if jobs == 1 and not workers.scheduler:
        yield from map(work, items)
        return
    with _cluster(work, workers.scheduler) if workers.scheduler else _processes(work, jobs) as (submit, width):
        pending: deque[Any] = deque()
        for item in items:
            pending.append(submit(item))
            if len(pending) > 2 * width:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


_work: Callable[[Any], Any]


def _start_worker(work: Callable[[Any], Any]) -> None:
    import signal
    from multiprocessing import parent_process
    from threading import Thread

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl-C.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=follow_parent, daemon=True).start()


def _do(item: Any) -> Any:
    return _work(item)


@contextmanager
def _processes(work: Callable[[Any], Any], jobs: int) -> Iterator[tuple[Submit, int]]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(work,))
    try:
        yield lambda item: pool.submit(_do, item), jobs
    except BrokenProcessPool:
        raise TreetransformError("a worker process died, perhaps for lack of memory. Try again with -j 1.") from None
    finally:
        pool.shutdown(cancel_futures=True)


class _Shipped:
    """A worker as bytes, unpacked once on each machine."""

    def __init__(self, pickled: bytes) -> None:
        self._pickled = pickled
        self._work: Callable[[Any], Any] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return _Shipped, (self._pickled,)

    def do(self, item: Any) -> Any:
        import pickle

        if self._work is None:
            self._work = pickle.loads(self._pickled)
        return self._work(item)


@contextmanager
def _cluster(work: Callable[[Any], Any], address: str) -> Iterator[tuple[Submit, int]]:
    import pickle

    distributed = require("distributed", "dask")
    try:
        client = distributed.Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UsageError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        # As a task and not scattered data, it is made again if the worker that holds it is lost.
        shipped = client.submit(_Shipped, pickle.dumps(work), pure=False)
        try:
            yield (
                lambda item: client.submit(_Shipped.do, shipped, item, pure=False),
                1 + sum(client.nthreads().values()),
            )
        except (distributed.KilledWorker, distributed.CancelledError) as error:
            raise TreetransformError(f"the Dask cluster gave up: {error}") from None
