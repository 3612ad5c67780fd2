"""Maps one worker over batches, in order and in bounded memory: here, in processes, or on a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

Item = TypeVar("Item")
Output = TypeVar("Output")
WORTH_PROCESSES = 16  # batches; with fewer, starting processes costs more than it gains


class Workers(NamedTuple):
    jobs: int | None = 1  # None: all cores, if the input is large enough
    scheduler: str | None = None


ALONE = Workers()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(work: Callable[[Item], Output], items: Iterable[Item], workers: Workers) -> Iterator[Output]:
    """The modules for processes and clusters load only when they are needed: a small job would feel it."""
    items = iter(items)
    jobs = workers.jobs or cores()
    opened = None
    if workers.scheduler:
        from .cluster import cluster

        opened = cluster(work, workers.scheduler)
    elif jobs > 1:
        enough = 2 if workers.jobs else WORTH_PROCESSES
        first = list(islice(items, enough))
        items = chain(first, items)
        if len(first) == enough:
            from .processes import may_start_processes, processes

            opened = processes(work, jobs) if may_start_processes() else None
    if opened is None:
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
