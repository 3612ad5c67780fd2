"""Groups sequences of similar length, so that a network wastes little work on padding."""

from collections.abc import Iterator, Sequence
from math import inf


def batches_by_length(lengths: Sequence[float], size: int, most_padding: float = inf) -> Iterator[list[int]]:
    """The indexes of each batch. With its padding it comes to at most `size`, unless one item alone is longer."""
    batch: list[int] = []
    filled = 0.0
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        length = lengths[index]
        if batch and ((len(batch) + 1) * length > size or len(batch) * length - filled > most_padding):
            yield batch
            batch, filled = [], 0
        batch.append(index)
        filled += length
    if batch:
        yield batch
