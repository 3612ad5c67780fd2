"""Finds the files that a command line depends on, so that a cached model is not reused after one has changed.

Only the shell knows for sure what a command reads. So this takes every word that names something, as one file
too many only costs a training.
"""

import ast
import glob
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import file_digest, sha256
from itertools import islice, pairwise
from pathlib import Path

LARGEST_READ = 64 << 20  # bytes; a larger file is known by its size and time
LARGEST_SCRIPT = 1 << 20
MOST_FILES_IN_FOLDER = 20_000
_PYTHON = re.compile(r"(python|pypy)[0-9.]*(\.exe)?")
_INSTALLED = {"site-packages", "dist-packages"}
# For the command's own Python. A top-level name is found without being imported.
_FIND_MODULES = """
import importlib.machinery, importlib.util, json, sys
folders, names = json.load(sys.stdin)
places = []
for name in names:
    specs = [importlib.machinery.PathFinder.find_spec(name, [folder]) for folder in folders]
    for spec in filter(None, [*specs, importlib.util.find_spec(name)]):
        places += spec.submodule_search_locations or [spec.origin]
print(json.dumps(places))
"""


def file_fingerprint(path: Path) -> str:
    try:
        status = path.stat()
        if status.st_size > LARGEST_READ or _is_installed(path):
            return f"{status.st_size} {status.st_mtime_ns}"
        with path.open("rb") as file:
            return file_digest(file, "sha256").hexdigest()
    except OSError:
        return "unreadable"


def command_fingerprint(command: str) -> str:
    """Of its text and variables, the programs, files and folders that it names, and what its scripts use."""
    search = _Search()
    search.add_command(command)
    search.follow_imports()
    parts = [os.path.expandvars(command), *(f"{file.name} {file_fingerprint(file)}" for file in search.files)]
    return sha256(json.dumps(parts).encode()).hexdigest()


def named_files(command: str) -> list[Path]:
    """Only those that stand in the command itself."""
    return [Path(word) for word in _words(command) if os.path.isfile(word)]


def _words(command: str) -> list[str]:
    """All that may be a name, also inside `--config=FILE` or `sh -c '...'`, but not what output is sent to."""
    lexer = shlex.shlex(os.path.expandvars(command), posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    try:
        tokens = list(lexer)
    except ValueError:  # An open quote, as in a script's comment.
        tokens = re.findall(r"""[^\s'"]+""", command)
    words = []
    for before, token in pairwise(["", *tokens]):
        if before in (">", ">>", ">|", "&>", "&>>", "tee"):
            continue
        words.append(token)
        for part in (r"[^=:,]+", r"""[^\s=:,'"`;()]+"""):
            words += [found for found in re.findall(part, token) if found != token]
    return [os.path.expanduser(word) for word in words if word and "\0" not in word]


class _Search:
    def __init__(self) -> None:
        self.files: dict[Path, None] = {}  # in the order in which they were found
        self._folders = [Path.cwd()]  # where a relative name or a module may be
        self._python: str | None = None
        self._modules: set[str] = set()

    def add_command(self, command: str, script: Path | None = None) -> None:
        words = _words(command)
        for before, word in pairwise(["", *words]):
            if before == "-m":
                self._modules.add(word.partition(".")[0])
            if script:  # As in "$(dirname $0)/train.py".
                self._add_file(script.parent / os.path.basename(word))
            for path in self._paths_of(word):
                if not os.path.isdir(path):
                    self._add_file(path)
                elif before in ("cd", "PYTHONPATH"):
                    self._add_place(path)
                elif not script and not _is_workplace(path):
                    self._add_folder(path)
            if program := shutil.which(word):
                self._add_file(Path(program))
                if self._python is None and _PYTHON.fullmatch(os.path.basename(word)):
                    self._python = program

    def _paths_of(self, word: str) -> list[Path]:
        paths = [folder / word for folder in self._folders]
        if "*" in word and Path(word).suffix:
            paths += [Path(found) for path in paths for found in sorted(glob.glob(str(path)))]
        return paths

    def _add_place(self, folder: Path) -> None:
        if folder.resolve() not in self._folders:
            self._folders.append(folder.resolve())

    def _add_folder(self, folder: Path) -> None:
        for file in islice(_files_in(folder), MOST_FILES_IN_FOLDER):
            if self._is_new(file):
                self.files[file] = None
                if file.suffix == ".py" and not _is_installed(file):
                    self._modules.update(_imports(_script_text(file)))

    def _is_new(self, file: Path) -> bool:
        return file not in self.files and os.path.isfile(file)

    def _add_file(self, file: Path) -> None:
        file = Path(os.path.abspath(file))
        if not self._is_new(file):
            return
        self.files[file] = None
        if _is_installed(file):
            return
        text = _script_text(file)
        interpreter = text.partition("\n")[0][2:] if text.startswith("#!") else ""
        self.add_command(interpreter)
        if file.suffix == ".py" or "python" in interpreter:
            self._add_place(file.parent)
            self._modules.update(_imports(text))
        elif file.suffix == ".sh" or re.search(r"sh\b", interpreter):
            for line in text.splitlines():
                if not line.lstrip().startswith("#"):
                    self.add_command(line, file)

    def follow_imports(self) -> None:
        """The user's own modules are followed further. An installed library counts, but not what it imports."""
        done = {"__main__", *sys.stdlib_module_names}
        while names := sorted(filter(str.isidentifier, self._modules - done)):
            done.update(names)
            for place in self._find_modules(names):
                if place.is_dir():
                    self._add_folder(place)
                else:
                    self._add_file(place)

    def _find_modules(self, names: list[str]) -> list[Path]:
        question = json.dumps([list(map(str, self._folders)), names])
        for python in filter(None, [self._python, sys.executable]):
            with suppress(OSError, ValueError, subprocess.SubprocessError):
                answer = subprocess.run(
                    [python, "-c", _FIND_MODULES], input=question, capture_output=True, text=True, timeout=60
                )
                return [Path(place) for place in json.loads(answer.stdout) if place]
        return []


def _is_installed(path: Path) -> bool:
    return not _INSTALLED.isdisjoint(path.parts)


def _is_workplace(folder: Path) -> bool:
    """A folder such as `.` or /tmp says where to work. It changes all the time, and is no input."""
    return any(Path(place).resolve().is_relative_to(folder.resolve()) for place in (".", tempfile.gettempdir()))


def _files_in(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name != "__pycache__" and not name.startswith("."))
        for name in sorted(names):
            yield Path(parent, name)


def _script_text(file: Path) -> str:
    """Empty for what is too large to be a script, or is no text."""
    try:
        data = file.read_bytes() if file.stat().st_size <= LARGEST_SCRIPT else b""
    except OSError:
        return ""
    return "" if b"\0" in data else data.decode("utf-8-sig", errors="replace")


def _imports(source: str) -> Iterable[str]:
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):  # Perhaps for a newer Python.
        return re.findall(r"^\s*(?:from|import)\s+(\w+)", source, re.MULTILINE)
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.append(node.module)
    return [name.partition(".")[0] for name in names]
