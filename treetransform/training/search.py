"""The search file: the rule sets that `tune` starts from, and the changes that it tries."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from ..parsers.trainer import Trainer
from ..rulefiles.load import SHIPPED, load_ruleset
from ..rulefiles.ruleset import RuleSet
from ..rulefiles.yaml_text import read_yaml
from ..ruletypes.build import convert

SEARCH = SHIPPED / "search.yaml"


class Change(Struct, forbid_unknown_fields=True):
    name: str
    before: list[str] = []
    include: list[str] = []
    override: dict[str, Any] = {}


class Search(Struct, forbid_unknown_fields=True):
    start: list[str]
    changes: list[Change] = []
    views: list[str] = []

    def ruleset(self, changes: Sequence[Change] = ()) -> RuleSet:
        before = [name for change in changes for name in change.before]
        after = [name for change in changes for name in change.include]
        override: dict[str, Any] = {}
        for change in changes:
            for name, keys in change.override.items():
                earlier = override.get(name, {})
                override[name] = "skip" if "skip" in (earlier, keys) else {**earlier, **keys}
        return load_ruleset([{"include": list(dict.fromkeys([*before, *self.start, *after])), "override": override}])

    def files(self) -> list[Path]:
        """All that it reads. This loads every candidate, so a wrong one is refused before any training."""
        rulesets = [self.ruleset(), *(self.ruleset([change]) for change in self.changes)]
        rulesets += [load_ruleset([view]) for view in self.views]
        return [file for ruleset in rulesets for file in ruleset.files]


class _SearchFile(Struct, forbid_unknown_fields=True):
    retrained: Search
    finished: Search
    feature_based: Search | None = None
    like: Search | None = None


def read_search(path: Path, trainer: Trainer, has_transcripts: bool = False) -> Search:
    """The part of the file that suits the parser."""
    file = convert(read_yaml(path), _SearchFile)
    if not trainer.trains:
        return file.finished
    if has_transcripts and file.like:
        return file.like
    return file.feature_based if trainer.feature_based and file.feature_based else file.retrained
