"""Work side by side. Threads are enough: the training itself is in other processes."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextvars import copy_context
from typing import TypeVar

from .processes import StopSwitch

Item = TypeVar("Item")
Result = TypeVar("Result")


def side_by_side(work: Callable[[Item], Result], items: Iterable[Item], jobs: int) -> list[Result]:
    """The results in order. The first failure, or Ctrl-C, stops the rest."""
    switch = StopSwitch()

    def stoppable(item: Item) -> Result:
        switch.connect()
        return work(item)

    pool = ThreadPoolExecutor(jobs)
    try:
        futures = [pool.submit(copy_context().run, stoppable, item) for item in items]
        for future in as_completed(futures):
            future.result()
        return [future.result() for future in futures]
    except BaseException as error:
        pool.shutdown(wait=False, cancel_futures=True)
        switch.stop()
        if isinstance(error, Exception):  # Nothing may go on writing after the call, but Ctrl-C does not wait.
            pool.shutdown()
        raise
    finally:
        pool.shutdown(wait=False)
