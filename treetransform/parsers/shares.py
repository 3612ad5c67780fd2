"""Runs several copies of a command side by side, each on its share of a file."""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from ..treebank.reader import Source
from .threads import side_by_side

Run = Callable[[Path, Path], str]  # from an input to an output; returns what the command said on the side


def in_shares(run: Run, source: Path, target: Path, count: int) -> str:
    """After a failure, `target` has the output up to the first share that is not finished."""
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        inputs = _shares(source, Path(folder), count)
        finished: set[Path] = set()

        def run_share(share: Path) -> str:
            said = run(share, _output_of(share))
            finished.add(share)
            return said

        try:
            return "\n".join(dict.fromkeys(side_by_side(run_share, inputs, count)))
        finally:
            _gather(inputs, finished, target)


def _output_of(share: Path) -> Path:
    return share.with_name("output.conllu")


def _shares(source: Path, folder: Path, count: int) -> list[Path]:
    """Each is in a folder of its own, as a command may write more beside its files."""
    size = source.stat().st_size / count
    shares: list[Path] = []
    written = 0
    for batch in Source(source).batches():
        if written >= size * len(shares):
            shares.append(folder / str(len(shares)) / "input.conllu")
            shares[-1].parent.mkdir()
        with shares[-1].open("ab") as file:
            written += file.write(batch.data)
    return shares


def _gather(inputs: list[Path], finished: set[Path], target: Path) -> None:
    with target.open("wb") as file:
        for share in inputs:
            if _output_of(share).exists():
                with _output_of(share).open("rb") as output:
                    shutil.copyfileobj(output, file)
            if share not in finished:
                break
            file.write(b"\n\n")  # Its last sentence may lack a blank line. More of them do no harm.
