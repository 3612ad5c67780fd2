"""Keeps fitted rules and trained models, each in a folder named by a digest of all that went into it."""

import json
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path
from threading import Lock

from ..treebank.files import writing_folder
from ..version import __version__

Say = Callable[[str], object]  # tells the user how the work goes


class Cache:
    def __init__(self, folder: Path, say: Say) -> None:
        self._folder = folder
        self._say = say
        self._locks: dict[Path, Lock] = {}
        self._met: set[Path] = set()

    def get(self, kind: str, key: Sequence[str], data: bytes, make: Callable[[Path], object]) -> Path:
        """The folder for this key and data. If there is none yet, `make` fills it."""
        digest = sha256(json.dumps([__version__, *key]).encode() + data).hexdigest()
        folder = self._folder / f"{kind}-{digest[:24]}"
        with self._locks.setdefault(folder, Lock()):
            if not folder.is_dir():
                with writing_folder(folder) as temporary:
                    make(temporary)
            elif folder not in self._met:
                self._say(f"reusing the {kind} from an earlier run ({folder.name})")
            self._met.add(folder)
        return folder
