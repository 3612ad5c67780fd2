"""Writes a rule set as a folder that stands alone: rules.yaml, and a file for each table."""

import json
import re
import shutil
from pathlib import Path
from typing import Any

import yaml

from .load import FOLDER_FILE
from .ruleset import FORMAT, RuleSet

_TABLES = {
    "arpa",
    "classes",
    "detector",
    "head_model",
    "held_out",
    "label_model",
    "model",
    "paradigms",
    "table",
}
_LONG_LIST = 30


def save_ruleset(ruleset: RuleSet, folder: Path, report: list[dict[str, Any]]) -> None:
    folder.mkdir(exist_ok=True)
    if report:
        (folder / "report.json").write_text(json.dumps(report, indent=1, ensure_ascii=False), encoding="utf-8")
    spec = {"format": FORMAT, **ruleset.spec()}
    for number, rule in enumerate(spec["rules"], 1):
        rule.pop("examples", None)  # They show the rule as written, not as fitted.
        stem = f"{number:02}-{re.sub('[^a-z0-9]+', '-', rule['name'].lower())[:40].strip('-')}"
        if rule["type"] == "scramble" and "lm" in rule:
            name = f"{stem}.{Path(rule['lm']).name}"
            shutil.copyfile(rule["lm"], folder / name)
            rule["lm"] = name
        _move_tables(rule, folder, stem)
    text = yaml.safe_dump(spec, sort_keys=False, allow_unicode=True, default_flow_style=None, width=110)
    (folder / FOLDER_FILE).write_text(text, encoding="utf-8")


def _move_tables(spec: dict[str, Any], folder: Path, stem: str) -> None:
    for key, value in spec.items():
        name = f"{stem}.{re.sub('[^a-z_]', '-', key)}"
        if isinstance(value, dict):
            _move_tables(value, folder, name if key != "restore" else stem)
        elif isinstance(value, list) and value and all(map(_fits_a_line, value)):
            if key in _TABLES or len(value) > _LONG_LIST or "\t" in value[0]:
                path = folder / (name if key == "arpa" else f"{name}.tsv")
                if not path.exists():
                    path.write_text("\n".join(value) + "\n", encoding="utf-8")
                    spec[key] = {"file": path.name}
        elif isinstance(value, list):
            for index, item in enumerate(value, 1):
                if isinstance(item, dict):
                    _move_tables(item, folder, f"{name}-{index}")


def _fits_a_line(item: object) -> bool:
    return isinstance(item, str) and item == item.strip() != "" and not item.startswith("# ") and "\n" not in item
