"""Finds rule files, follows their includes and reads their word lists. Nothing in them is ever run."""

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from .. import limits
from ..declared import WEIGHTS_SUFFIX
from ..errors import DataError, RuleError, suggest
from ..patterns.fields import compile_regex
from ..patterns.located import Items, Mapping, fail
from ..patterns.pattern import Pattern
from ..ruletypes.build import build_rule, convert
from ..treebank.files import PathLike, protect, read_text
from .ruleset import FORMAT, RuleFile, RuleSet, Settings
from .yaml_text import parse_yaml, read_yaml

_PACKAGE = Path(__file__).parents[1]
# A wheel has the sets inside the package; a checkout has them beside it.
SHIPPED = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent / "rules"
FOLDER_FILE = "rules.yaml"


def shipped_names() -> list[str]:
    return sorted(path.relative_to(SHIPPED).with_suffix("").as_posix() for path in SHIPPED.glob("*/*.yaml"))


def locate(name: PathLike, folder: Path = Path()) -> Path:
    for path in (folder / name, folder / name / FOLDER_FILE, SHIPPED / f"{name}.yaml"):
        if os.path.isfile(path):
            return path
    if os.path.isfile(folder / name / "model.json"):
        fail(name, f"{name} is a model folder. Use it with --model, or name one of its views: {name}/view-1.")
    hint = suggest(str(name), shipped_names())
    if str(name).startswith("speech/"):  # The nearest name to speech/spanish is speech/english.
        hint += " For a language with no set of its own, use speech/universal."
    fail(name, f"'{name}' is not a rule file, a fitted folder or a shipped set. {hint}")


def load_ruleset(sources: Iterable[PathLike | dict[str, Any]]) -> RuleSet:
    loader = _Loader()
    specs = []
    for source in sources:
        specs += loader.document(source, Path(), []) if isinstance(source, dict) else loader.file(locate(source), [])
    rules = list(map(build_rule, specs))
    seen: Counter[str] = Counter()
    for index, (spec, rule) in enumerate(zip(specs, rules, strict=True)):
        if index and rule.turn_keys(has_tree=True):
            fail(spec, f"{spec['type']} must be the first rule, so that the reader can group turns.")
        name = str(rule.name or spec["type"])
        seen[name] += 1
        rule.name = name if seen[name] == 1 else f"{name} ({seen[name]})"
        loader.files += rule.files().values()
    return RuleSet(rules, loader.settings, loader.files)


def load_pattern(text: str, outputs: Iterable[PathLike] = ()) -> Pattern:
    """A pattern as typed on the command line. None of the `outputs` may be a word list of its."""
    loader = _Loader()
    pattern = Pattern(loader.with_lists(parse_yaml(text, Path("pattern")), Path()))
    protect(loader.files, outputs)
    return pattern


class _Loader:
    def __init__(self) -> None:
        self.settings = Settings()
        self.files: list[Path] = []
        self._included = 0

    def file(self, path: Path, chain: list[Path]) -> list[Any]:
        self.files.append(path)
        document = read_yaml(path)
        if not isinstance(document, dict):
            raise RuleError(f"{path}:1: a rule file is a mapping with the key 'rules'.")
        return self.document(document, path.parent, [*chain, path.resolve()])

    def document(self, document: dict[str, Any], folder: Path, chain: list[Path]) -> list[Any]:
        """The rules of a file and of its includes, as mappings."""
        if str(document.get("format", FORMAT)) != str(FORMAT):
            fail(
                document["format"],
                f"this version reads format {FORMAT}. Upgrade treetransform to read a newer one.",
            )
        if "chooser" in document:
            document = _changed(document, {"chooser": self.with_lists(document["chooser"], folder)})
        file = convert(document, RuleFile)
        for pattern in file.keep_whole:
            compile_regex(pattern)
        specs = []
        included = [file.include] if isinstance(file.include, str) else file.include
        for name in included:
            path = locate(name, folder)
            self._included += 1
            if path.resolve() in chain:
                fail(name, f"'{name}' includes itself. Remove the include.")
            if len(chain) >= limits.INCLUDE_DEPTH or self._included > limits.INCLUDED_FILES:
                fail(name, f"over the limit of {limits.INCLUDED_FILES} includes, {limits.INCLUDE_DEPTH} deep.")
            specs += self.file(path, chain)
        specs = self._overridden(specs, file.override, folder)
        specs += [self.with_lists(spec, folder) for spec in file.rules]
        if file.if_absent == "skip":
            for index, spec in enumerate(specs):
                if isinstance(spec, dict) and "if_absent" not in spec:
                    specs[index] = _changed(spec, {"if_absent": "skip"})
        if any(not label or label != "".join(label.split()) for label in file.labels.values()):
            fail(document["labels"], "a label is one word.")
        self.settings = self.settings.then(file)
        return specs

    def _overridden(self, specs: list[Any], override: dict[str, Any], folder: Path) -> list[Any]:
        for name, keys in override.items():
            names = [spec.get("name") if isinstance(spec, dict) else None for spec in specs]
            if name not in names:
                fail(
                    name,
                    f"no included rule is named '{name}'. {suggest(name, map(str, filter(None, names)))}",
                )
            index = names.index(name)
            if keys == "skip":
                del specs[index]
            else:  # The old examples showed another rule.
                specs[index] = _changed(specs[index], self.with_lists({"examples": [], **keys}, folder))
        return specs

    def with_lists(self, value: Any, folder: Path) -> Any:
        """The same data, with the lines or weights of the file in place of each {file: ...}."""
        if isinstance(value, list):
            return _placed(Items(self.with_lists(item, folder) for item in value), value)
        if not isinstance(value, dict):  # From Python, a number is text too.
            return str(value) if type(value) in (int, float) else value
        if value.keys() != {"file"}:
            return _placed(Mapping({key: self.with_lists(item, folder) for key, item in value.items()}), value)
        name = value["file"]
        if not isinstance(name, str) or not os.path.isfile(folder / name):
            fail(name, f"there is no file {folder / str(name)}. A path is relative to its rule file.")
        self.files.append(folder / name)
        if name.endswith(WEIGHTS_SUFFIX):
            return (folder / name).read_bytes() or fail(name, f"{folder / name} is empty. Run fit again.")
        try:
            lines = map(str.strip, read_text(folder / name).split("\n"))
        except DataError as error:
            raise RuleError(str(error)) from None
        items = Items([line for line in lines if line and not line.startswith("# ")])
        if not items:
            fail(name, f"{folder / name} lists nothing. Fill it, or remove the rule.")
        return _placed(items, value)


def _placed(new: Mapping | Items, old: object) -> Any:
    new.where = getattr(old, "where", "")
    return new


def _changed(spec: dict[str, Any], keys: dict[str, Any]) -> Any:
    return _placed(Mapping({**spec, **keys}), spec)
