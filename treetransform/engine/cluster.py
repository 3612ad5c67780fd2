"""Workers on a Dask cluster."""

import logging
import pickle
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from operator import call, methodcaller
from typing import Any

from ..errors import TreetransformError, UsageError, require
from .parcel import Parcel
from .pool import Pool, Work

WAIT_FOR_WORKERS = 15.0  # seconds that a cluster may be without any


@contextmanager
def cluster(work: Work, address: str) -> Iterator[Pool]:
    distributed = require("distributed", "dask")
    parcel = Parcel.of(work, with_plugins=True)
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
            yield Pool(lambda item: client.submit(call, sent, item, pure=False), result, width)
        except (distributed.KilledWorker, distributed.CancelledError, distributed.comm.CommClosedError) as error:
            raise TreetransformError(f"the Dask cluster gave up: {error}") from None


def _wait_on_cluster(client: Any, future: Any, address: str) -> None:
    """Dask itself would wait for ever for a worker. A cluster that grows on demand gets some time to start one."""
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
