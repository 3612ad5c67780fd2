"""Opening files: standard streams, compression, and outputs that appear whole or not at all."""

import os
import signal
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import IO, cast

from ..errors import DataError, UsageError

PathLike = str | os.PathLike[str]
TREEBANK_SUFFIXES = (".conllu", ".conllup", ".conll", ".conllx")
_COMPRESSORS = {".gz": "gzip", ".xz": "lzma", ".bz2": "bz2"}


def plain_name(path: PathLike) -> Path:
    """The path without the suffix of its compression."""
    return Path(path).with_suffix("") if Path(path).suffix in _COMPRESSORS else Path(path)


def is_named_as_treebank(path: PathLike) -> bool:
    return plain_name(path).suffix.lower() in TREEBANK_SUFFIXES


@contextmanager
def reading(path: PathLike) -> Iterator[IO[bytes]]:
    if path == "-":
        yield sys.stdin.buffer
    elif module := _COMPRESSORS.get(Path(path).suffix):
        import lzma
        import zlib

        with open(path, "rb") as raw, import_module(module).open(raw) as file:
            try:
                yield file
            except (EOFError, zlib.error, lzma.LZMAError, OSError) as error:
                if isinstance(error, OSError) and error.errno:
                    raise
                raise DataError(f"{path}: cannot be unpacked ({error}). It is damaged or misnamed.") from None
    else:
        with open(path, "rb") as file:
            yield file


def read_text(path: PathLike) -> str:
    """A small text file, such as a word list, without the traces of how it was saved."""
    from unicodedata import normalize

    with reading(path) as file:
        data = file.read()
    try:
        text = data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise DataError(f"{path}:{line}: this is not UTF-8 text. Save it as UTF-8.") from None
    if "\0" in text:
        raise DataError(f"{path}:1: this is not UTF-8 text. Save it as UTF-8.")
    return normalize("NFC", text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n"))


def is_stream(path: PathLike) -> bool:
    """Whether this is a pipe, terminal or the like, which can be neither replaced nor read twice."""
    if path == "-" or os.path.abspath(path).startswith(("/dev/std", "/dev/fd/", "/proc/self/fd/")):
        return True
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def _identity(path: PathLike, standard: int) -> object:
    """What two spellings of one file have in common; None for a pipe or terminal."""
    from stat import S_ISREG

    try:
        status = os.fstat(standard) if path == "-" else os.stat(path)
    except OSError:
        return None if path == "-" else os.path.realpath(path)
    return (status.st_dev, status.st_ino) if S_ISREG(status.st_mode) else None


def protect(inputs: Iterable[PathLike], outputs: Iterable[PathLike]) -> None:
    """Refuse to write over an input, or to write two outputs to one file."""
    taken = {_identity(path, 0): f"the input {path}" for path in inputs}
    for path in outputs:
        identity = _identity(path, 1)
        if identity is not None and identity in taken:
            raise UsageError(f"writing {path} would overwrite {taken[identity]}. Choose another name.")
        taken[identity] = f"the other output {path}"


@contextmanager
def writing(*paths: PathLike, hold: bool = False) -> Iterator[list[IO[bytes]]]:
    """Write several files, which replace their targets together once the block has succeeded.

    Streams are written as the work goes on, unless `hold` keeps their bytes back until the end.
    """
    partial: dict[Path, Path] = {}
    try:
        with ExitStack() as stack:
            files = []
            for path in paths:
                file = stack.enter_context(_open_stream(path, hold) if is_stream(path) else _open(path, partial))
                if module := _COMPRESSORS.get(Path(path).suffix):
                    file = stack.enter_context(_compress(file, module))
                files.append(file)
            yield files
        with _exclusive(partial.values()), _uninterrupted():
            for temporary, target in reversed(partial.items()):
                temporary.replace(target)
    finally:
        for temporary in partial:
            temporary.unlink(missing_ok=True)


def write_text(path: PathLike, text: str) -> None:
    with writing(path) as (file,):
        file.write(text.encode())


def _open(path: PathLike, partial: dict[Path, Path]) -> IO[bytes]:
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise UsageError(f"{path} is a folder. Name a file to write.")
    if not target.parent.is_dir():
        raise UsageError(f"cannot write {path}: the folder {target.parent} does not exist.")
    temporary = _partial_name(target)
    file = temporary.open("xb")
    partial[temporary] = target
    with suppress(FileNotFoundError):
        temporary.chmod(target.stat().st_mode & 0o777)
    return file


def _partial_name(target: Path) -> Path:
    return target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.partial")


@contextmanager
def _open_stream(path: PathLike, hold: bool) -> Iterator[IO[bytes]]:
    with ExitStack() as stack:
        stream = sys.stdout.buffer if path == "-" else stack.enter_context(open(path, "ab"))
        if hold:
            import shutil
            import tempfile

            held = stack.enter_context(tempfile.TemporaryFile())
            yield held
            held.seek(0)
            shutil.copyfileobj(held, stream)
        else:
            yield stream
        stream.flush()


def _compress(file: IO[bytes], module: str) -> IO[bytes]:
    library = import_module(module)
    if module == "gzip":  # Without a name or a time, the same data gives the same bytes.
        return cast(IO[bytes], library.GzipFile("", "wb", 6, file, mtime=0))
    return cast(IO[bytes], library.open(file, "wb"))


@contextmanager
def _uninterrupted() -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM, signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _exclusive(targets: Iterable[Path]) -> Iterator[None]:
    """Two runs that write the same files take turns, so that all of the files come from one of them."""
    locks = {target.with_name(f".{target.name[:50]}.renaming") for target in targets}
    with ExitStack() as stack:
        for lock in sorted(locks):  # In one order, so that two runs never wait for each other.
            stack.enter_context(_locked(lock))
        yield


if sys.platform == "win32":

    @contextmanager
    def _locked(lock: Path) -> Iterator[None]:
        """The system deletes such a file as it is closed, even if the process is killed."""
        import time

        deadline = time.monotonic() + 30
        while True:
            try:
                descriptor = os.open(lock, os.O_CREAT | os.O_EXCL | os.O_WRONLY | os.O_TEMPORARY)
                break
            except (FileExistsError, PermissionError):
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.01)
        try:
            yield
        finally:
            os.close(descriptor)

else:

    @contextmanager
    def _locked(lock: Path) -> Iterator[None]:
        """The system frees the lock of a killed process, so a file that one left behind stops nobody."""
        import fcntl

        while True:
            with lock.open("ab") as file:
                with suppress(OSError):  # Some network file systems have no locks. Writing matters more.
                    fcntl.flock(file, fcntl.LOCK_EX)
                if not _is_still_at(lock, file):
                    continue  # The run before us has deleted this file, so it locks nothing now.
                try:
                    yield
                finally:
                    lock.unlink(missing_ok=True)
                return


def _is_still_at(path: Path, file: IO[bytes]) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(file.fileno()))
    except FileNotFoundError:
        return False


def check_folder_is_free(path: PathLike, force: bool) -> None:
    folder = Path(path)
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{path} is a file. Name a folder to write.")
    if folder.exists() and any(folder.iterdir()) and not force:
        raise UsageError(f"{path} is not empty. Choose another folder, or use --force to write into it.")


def files_in(folder: Path) -> list[Path]:
    """At any depth. It follows no link, so all of them are really inside."""
    return sorted(Path(parent, name) for parent, _, names in os.walk(folder) for name in names)


@contextmanager
def writing_folder(
    path: PathLike, inputs: Iterable[PathLike] = (), earlier: Callable[[Path], Iterable[Path]] | None = None
) -> Iterator[Path]:
    """Fill a folder out of sight. Files that are there already stay, unless they get a new version.

    `earlier` lists the files that an earlier run wrote in a folder. Those go, unless they are among the `inputs`.
    """
    import shutil

    inputs = list(inputs)
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary = _partial_name(target)
    temporary.mkdir()
    try:
        yield temporary
        moves = {file: target / file.relative_to(temporary) for file in files_in(temporary)}
        protect(inputs, moves.values())
        with _exclusive([target]), _uninterrupted():
            if target.exists():
                needed = {_identity(file, 0) for file in inputs}
                old = earlier(target) if earlier else ()
                _move_in(target, moves, {file for file in old if _identity(file, 0) not in needed})
            else:
                temporary.rename(target)
    finally:
        shutil.rmtree(temporary, ignore_errors=True)


def _move_in(folder: Path, moves: dict[Path, Path], old: set[Path]) -> None:
    for place in moves.values():
        in_the_way = [*files_in(place), *filter(Path.is_file, place.parents)]
        if others := [file for file in in_the_way if file not in old]:
            raise UsageError(f"cannot write {place}: {others[0]} is in the way. Move it, or choose another folder.")
    for file in old - set(moves.values()):
        file.unlink()
        with suppress(OSError):  # A folder that still holds something stays.
            for parent in file.relative_to(folder).parents[:-1]:
                (folder / parent).rmdir()
    for file, place in moves.items():
        place.parent.mkdir(parents=True, exist_ok=True)
        file.replace(place)


def files_under(folder: Path, suffixes: Collection[str]) -> Iterator[Path]:
    """In order, and without what is hidden, such as `.git`."""
    for file in sorted(folder.rglob("*")):
        is_hidden = any(part.startswith(".") for part in file.relative_to(folder).parts)
        if plain_name(file).suffix.lower() in suffixes and file.is_file() and not is_hidden:
            yield file
