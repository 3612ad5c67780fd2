"""What to do with a stream that takes no more."""

import os
from typing import IO, Any


def abandon(stream: IO[Any]) -> None:
    """Or Python would try again to write what is left as it closes the stream, and complain."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, stream.fileno())
    os.close(nowhere)
