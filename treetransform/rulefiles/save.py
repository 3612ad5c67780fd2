"""Writes a rule set as a folder that stands alone: rules.yaml, and a file for each table."""

import json
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml
from msgspec import Struct

from ..declared import WEIGHTS_SUFFIX, Kind, Weights, fields_of
from ..ruletypes.build import build_rule
from ..ruletypes.training_data import FitReport
from ..treebank.files import PathLike, writing_folder
from .fitted_folder import fitted_files
from .load import FOLDER_FILE
from .ruleset import FORMAT, RuleSet

_LONG_LIST = 30


def save_folder(ruleset: RuleSet, report: FitReport, folder: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """It takes the place of any fitted rules that are there, but not of the `inputs`."""
    with writing_folder(folder, [*inputs, *ruleset.files], fitted_files) as temporary:
        save_ruleset(ruleset, temporary, report)


def save_ruleset(ruleset: RuleSet, folder: Path, report: FitReport) -> None:
    folder.mkdir(exist_ok=True)
    if report:
        (folder / "report.json").write_text(json.dumps(report, indent=1, ensure_ascii=False), encoding="utf-8")
    document = {"format": FORMAT, **ruleset.spec()}
    for number, (rule, spec) in enumerate(zip(ruleset.rules, document["rules"], strict=True), 1):
        spec.pop("examples", None)  # They show the rule as written, not as fitted.
        name = re.sub("[^a-z0-9]+", "-", rule.name.lower())[:40].strip("-")
        _move_out(rule, spec, folder / f"{number:02}-{name}")
    _move_out(ruleset.settings, document, folder / "00-settings")
    text = yaml.safe_dump(document, sort_keys=False, allow_unicode=True, default_flow_style=None, width=110)
    (folder / FOLDER_FILE).write_text(text, encoding="utf-8")


def _move_out(struct: Struct, spec: dict[str, Any], stem: Path) -> None:
    """Give the tables, files and long lists in the `spec` of a `struct` files whose names start with `stem`."""
    kind = type(struct)
    for field, key in zip(kind.__struct_fields__, kind.__struct_encode_fields__, strict=True):
        if not spec.get(key):
            continue
        value = getattr(struct, field)
        if isinstance(value, Struct):
            _move_out(value, spec[key], stem)
        elif isinstance(value, Weights):
            path = Path(f"{stem}.{key}{WEIGHTS_SUFFIX}")
            path.write_bytes(value)
            spec[key] = {"file": path.name}
        elif field in fields_of(kind, Kind.RULES):
            for number, inner in enumerate(spec[key], 1):
                _move_out(build_rule(inner), inner, Path(f"{stem}.{key}-{number}"))
        elif field in fields_of(kind, Kind.FILE):
            spec[key] = Path(shutil.copyfile(value, f"{stem}.{Path(value).name}")).name
        elif field in fields_of(kind, Kind.ARPA):
            spec[key] = _in_file(spec[key], Path(f"{stem}.arpa"))
        elif field in fields_of(kind, Kind.TABLE):
            spec[key] = _in_file(spec[key], Path(f"{stem}.{key}.tsv"))
        else:
            spec[key] = _without_long_lists(spec[key], f"{stem}.{key}")


def _without_long_lists(value: Any, stem: str) -> Any:
    if isinstance(value, dict):
        return {key: _without_long_lists(item, f"{stem}.{re.sub('[^a-z_]', '-', key)}") for key, item in value.items()}
    if not isinstance(value, list) or not value:
        return value
    if all(map(_fits_a_line, value)) and (len(value) > _LONG_LIST or "\t" in value[0]):
        return _in_file(value, Path(f"{stem}.tsv"))
    return [_without_long_lists(item, f"{stem}-{number}") for number, item in enumerate(value, 1)]


def _in_file(lines: list[Any], path: Path) -> Any:
    """The reference to a new file with these lines; or the lines themselves, if a file could not give them back."""
    if path.exists() or not all(map(_fits_a_line, lines)):
        return lines
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return {"file": path.name}


def _fits_a_line(item: object) -> bool:
    if not isinstance(item, str) or not item:
        return False
    return item == item.strip() and not item.startswith("# ") and "\n" not in item
