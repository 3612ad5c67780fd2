"""A loaded rule set: its rules in order, and the settings of its files."""

from functools import cached_property
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from ..declared import RuleSpecs
from ..models.chooser_tables import StoredChooser
from ..patterns.located import plain
from ..ruletypes.base import AT_ONCE, TREE, Rule
from ..version import __version__

FORMAT = 1


class Expose(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What a parser may see besides the usual."""

    comments: list[str] = []
    misc: list[str] = []
    feats: list[str] = []


class Settings(Struct, forbid_unknown_fields=True, omit_defaults=True):
    description: str = ""
    retrain: bool = False
    needs: list[Literal["lemma", "upos", "xpos"]] = []
    several_roots: bool = False
    labels: dict[str, str] = {}
    positional: list[str] = []
    expose: Expose = Expose()
    keep_whole: list[str] = []
    chooser: StoredChooser | None = None

    def then(self, later: "Settings") -> "Settings":
        return Settings(
            later.description or self.description,
            self.retrain or later.retrain,
            sorted({*self.needs, *later.needs}),
            self.several_roots or later.several_roots,
            self.labels | later.labels,
            self.positional + later.positional,
            Expose(
                self.expose.comments + later.expose.comments,
                self.expose.misc + later.expose.misc,
                self.expose.feats + later.expose.feats,
            ),
            list(dict.fromkeys(self.keep_whole + later.keep_whole)),
            later.chooser or self.chooser,
        )


class RuleFile(Settings):
    """A treetransform rule file."""

    format: int = FORMAT
    include: str | list[str] = []
    if_absent: Literal["error", "skip"] = "error"
    define: dict[str, Any] = {}  # a place for YAML anchors; nothing reads it
    override: dict[str, dict[str, Any] | Literal["skip"]] = {}
    rules: RuleSpecs = []


class RuleSet:
    """`files` are all that it was read from, so that no command writes over one."""

    def __init__(self, rules: list[Rule], settings: Settings, files: list[Path] | None = None) -> None:
        self.rules = rules
        self.settings = settings
        self.files = files or []

    def __getstate__(self) -> dict[str, Any]:
        """A chooser checks the digest. It would change: msgspec knows defaults by identity, which pickle loses."""
        return self.__dict__ | ({"rules_digest": self.rules_digest} if self.settings.chooser else {})

    def with_rules(self, rules: list[Rule]) -> "RuleSet":
        return RuleSet(rules, self.settings, self.files)

    def with_settings(self, **settings: Any) -> "RuleSet":
        changed = RuleSet(self.rules, msgspec.structs.replace(self.settings, **settings), self.files)
        if "rules_digest" in self.__dict__:
            changed.rules_digest = self.rules_digest
        return changed

    def plain(self) -> "RuleSet":
        """What these rules are measured against: none, under the same scheme."""
        return RuleSet([], Settings(several_roots=self.settings.several_roots))

    def for_cleaning(self) -> "RuleSet":
        """The rules that `clean` runs. It takes each utterance alone, and has no parser that needs anything."""
        rules = []
        for rule in self.rules:
            waits_for_fit = rule.use == "clean" and rule.reads(has_tree=False) & TREE
            running = msgspec.structs.replace(rule, use="both")
            if not (rule.use == "parser" or waits_for_fit or running.waits(False) or running.turn_keys(False)):
                rules.append(running)
        return RuleSet(rules, Settings(keep_whole=self.settings.keep_whole), self.files)

    @property
    def at_once(self) -> int:
        """How many sentences to run the rules on together."""
        return max((rule.at_once for rule in self.rules), default=AT_ONCE)

    def spec(self) -> dict[str, Any]:
        settings = plain(msgspec.to_builtins(self.settings, enc_hook=plain))
        return {**settings, "rules": [rule.spec() for rule in self.rules]}

    @cached_property
    def digest(self) -> str:
        """The same for the same rules, wherever their files are and however they are described.

        Model folders record it. Keys are sorted and defaults left out, so a new key does not change it.
        """
        rules = []
        for rule in self.rules:
            files = {field: f"{path.name} {path.stat().st_size}" for field, path in rule.files().items()}
            rules.append(msgspec.structs.replace(rule, description="", examples=[], **files))
        settings = msgspec.structs.replace(self.settings, description="")
        return sha256(msgspec.json.encode([settings, rules], enc_hook=str, order="sorted")).hexdigest()

    @cached_property
    def rules_digest(self) -> str:
        """Of the rules without the settings."""
        return RuleSet(self.rules, Settings()).digest

    @cached_property
    def fingerprint(self) -> str:
        """Of all that decides what the rules do. It is empty if that cannot be known, as with a plugin's code."""
        if any(rule.is_plugin for rule in self.rules):
            return ""
        fingerprint = sha256(f"{__version__} {self.digest}".encode())
        for path in [path for rule in self.rules for path in rule.files().values()]:
            with path.open("rb") as file:
                fingerprint.update(file_digest(file, "sha256").digest())
        return fingerprint.hexdigest()
