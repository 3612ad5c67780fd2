"""Maps one worker over batches, in order and in bounded memory: here, in processes, or on a Dask cluster."""

import io
import os
import pickle
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, islice
from operator import call, methodcaller
from pathlib import Path
from threading import Lock, Thread
from types import FunctionType, ModuleType
from typing import Any, NamedTuple, TypeVar

from ..errors import TreetransformError, UsageError, require

Item = TypeVar("Item")
Output = TypeVar("Output")
Work = Callable[[Any], Any]
WORTH_PROCESSES = 16  # batches; with fewer, starting processes costs more than it gains
MOST_PROCESSES_ON_WINDOWS = 61
WAIT_FOR_WORKERS = 15.0  # seconds that a cluster may be without any


class Workers(NamedTuple):
    jobs: int | None = 1  # None: all cores, if the input is large enough
    scheduler: str | None = None


ALONE = Workers()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Pool(NamedTuple):
    submit: Callable[[Any], Any]  # from an item to its future
    result: Callable[[Any], Any]  # waits for a future
    width: int


def ordered_map(work: Callable[[Item], Output], items: Iterable[Item], workers: Workers) -> Iterator[Output]:
    items = iter(items)
    jobs = workers.jobs or cores()
    if jobs > 1 and not workers.scheduler:
        enough = 2 if workers.jobs else WORTH_PROCESSES
        first = list(islice(items, enough))
        items = chain(first, items)
        if len(first) < enough or not _may_start_processes():
            jobs = 1
    if workers.scheduler:
        opened = _cluster(work, workers.scheduler)
    elif jobs > 1:
        opened = _processes(work, jobs)
    else:
        yield from map(work, items)
        return
    with opened as pool:
        pending: deque[Any] = deque()
        for item in items:
            pending.append(pool.submit(item))
            if len(pending) > 2 * pool.width:
                yield pool.result(pending.popleft())
        while pending:
            yield pool.result(pending.popleft())


class _Pickler(pickle.Pickler):
    """Notes the modules that the receiver will have to import."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.modules: set[str] = set()

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, type | FunctionType):
            self.modules.add(value.__module__)
        return NotImplemented


class _Parcel:
    """The work as bytes, for a process that does not share our memory. It is unpacked once there."""

    def __init__(self, pickled: bytes, plugins: dict[str, bytes]) -> None:
        self._pickled = pickled
        self._plugins = plugins  # the source of each, by the name of its module
        self._work: Work | None = None

    @classmethod
    def of(cls, work: Work, *, with_plugins: bool) -> "_Parcel":
        file = io.BytesIO()
        pickler = _Pickler(file)
        try:
            pickler.dump(work)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise UsageError(
                f"the rules cannot be sent to other processes: {error}. "
                "Define rule types at the top level of a module, or use one process (-j 1)."
            ) from None
        return cls(file.getvalue(), _plugin_sources(pickler.modules) if with_plugins else {})

    def __reduce__(self) -> tuple[Any, ...]:
        return _Parcel, (self._pickled, self._plugins)

    def unpack(self) -> None:
        if self._work is not None:
            return
        try:
            for name, source in self._plugins.items():
                _load_plugin(name, source)
            self._work = pickle.loads(self._pickled)
        except (ImportError, AttributeError) as error:
            raise UsageError(
                f"a worker cannot load the rules: {error}. Workers need this version of treetransform, and must be "
                "able to import your rule types and all that those import. Or use one process (-j 1)."
            ) from None

    def __call__(self, item: Any) -> Any:
        self.unpack()
        assert self._work is not None
        return self._work(item)


def _plugin_sources(modules: Iterable[str]) -> dict[str, bytes]:
    """A plugin of one file travels with the work. A package has to be installed on the workers."""
    sources = {}
    for name in sorted(modules):
        if "." in name or name == "__main__" or name in sys.stdlib_module_names:
            continue
        file = Path(getattr(sys.modules.get(name), "__file__", None) or "")
        if file.name == f"{name}.py":
            sources[name] = file.read_bytes()
    return sources


def _load_plugin(name: str, source: bytes) -> None:
    """A cluster outlives a run, so a worker may hold an older version under the same name."""
    with _loading:
        if getattr(sys.modules.get(name), "_sent_source", None) == source:
            return
        module = sys.modules[name] = ModuleType(name)
        vars(module)["__file__"] = f"{name}.py"
        exec(compile(source, f"{name}.py", "exec"), vars(module))
        vars(module)["_sent_source"] = source


_loading = Lock()  # The threads of a Dask worker share its modules.
_work: Work


def _may_start_processes() -> bool:
    from multiprocessing import current_process

    if getattr(current_process(), "_inheriting", False):
        # We are a worker that is running the user's unguarded script again. The parent will explain.
        raise SystemExit(1)
    return not current_process().daemon


def _start_worker(work: Work | Path) -> None:
    import signal
    from multiprocessing import parent_process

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
def _processes(work: Work, jobs: int) -> Iterator[_Pool]:
    import multiprocessing
    import tempfile
    from concurrent.futures import Future
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    if sys.platform == "win32":
        jobs = min(jobs, MOST_PROCESSES_ON_WINDOWS)
    forks = multiprocessing.get_start_method() == "fork"
    with ExitStack() as stack:
        given: Work | Path = work
        if not forks:
            # In a file, as a large argument blocks for ever in the pipe to a worker that fails to start.
            given = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="treetransform-")), "work")
            given.write_bytes(pickle.dumps(_Parcel.of(work, with_plugins=False)))
        pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(given,))
        stack.callback(pool.shutdown, cancel_futures=True)
        if not forks and isinstance(pool.submit(os.getpid).exception(), BrokenProcessPool):
            raise UsageError(
                "the worker processes could not start. On this system each of them imports your script, so it must "
                """be a file that does its work under `if __name__ == "__main__":`. Or use one process (jobs=1)."""
            )
        try:
            yield _Pool(lambda item: pool.submit(_do, item), Future.result, jobs)
        except BrokenProcessPool:
            raise TreetransformError(
                "a worker process died, perhaps for lack of memory. Try again with -j 1."
            ) from None


@contextmanager
def _cluster(work: Work, address: str) -> Iterator[_Pool]:
    distributed = require("distributed", "dask")
    parcel = _Parcel.of(work, with_plugins=True)
    try:
        client = distributed.Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UsageError(f"cannot reach a Dask scheduler at {address}: {error}") from None

    def result(future: Any) -> Any:
        _wait_on_cluster(client, future, address)
        return future.result()

    with client:
        try:
            # As a task and not scattered data, it is made again if the worker that holds it is lost.
            sent = client.submit(pickle.loads, pickle.dumps(parcel), pure=False)
            try:
                result(client.submit(methodcaller("unpack"), sent, pure=False))
            except (ImportError, AttributeError) as error:
                raise UsageError(f"the Dask workers need this version of treetransform: {error}") from None
            width = 1 + sum(client.nthreads().values())
            yield _Pool(lambda item: client.submit(call, sent, item, pure=False), result, width)
        except (distributed.KilledWorker, distributed.CancelledError, distributed.comm.CommClosedError) as error:
            raise TreetransformError(f"the Dask cluster gave up: {error}") from None


def _wait_on_cluster(client: Any, future: Any, address: str) -> None:
    """Dask itself would wait for ever for a worker. A cluster that grows on demand gets some time to start one."""
    import logging

    deadline = None
    while not future.done():
        with suppress(TimeoutError):
            future.exception(timeout=1)
            return
        if client.status != "running":
            raise TreetransformError(f"the Dask scheduler at {address} no longer answers.")
        if client.nthreads():
            deadline = None
        elif deadline is None:
            deadline = time.monotonic() + WAIT_FOR_WORKERS
            logging.getLogger("treetransform").warning("waiting for a worker to join the Dask cluster at %s", address)
        elif time.monotonic() > deadline:
            raise TreetransformError(
                f"the Dask cluster has no workers. Start one with 'dask worker {address}', or leave out --scheduler."
            )
