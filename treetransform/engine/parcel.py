"""Work packed for a process that does not share our memory, with the plugins that it needs."""

import io
import pickle
import sys
from collections.abc import Iterable
from pathlib import Path
from threading import Lock
from types import FunctionType, ModuleType
from typing import Any

from ..errors import UsageError
from .pool import Work

_loading = Lock()  # The threads of a Dask worker share its modules.


class _Pickler(pickle.Pickler):
    """Notes the modules that the receiver will have to import."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.modules: set[str] = set()

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, type | FunctionType):
            self.modules.add(value.__module__)
        return NotImplemented


class Parcel:
    """The work as bytes. It is unpacked once there."""

    def __init__(self, pickled: bytes, plugins: dict[str, bytes]) -> None:
        self._pickled = pickled
        self._plugins = plugins  # the source of each, by the name of its module
        self._work: Work | None = None

    @classmethod
    def of(cls, work: Work, *, with_plugins: bool) -> "Parcel":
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
        return Parcel, (self._pickled, self._plugins)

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
