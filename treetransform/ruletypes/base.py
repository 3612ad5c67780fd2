"""What all rule types share. A type declares its keys as fields and proposes edits in `edit`."""

from collections.abc import Callable
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import msgspec
from msgspec import Struct

from ..edits.draft import Draft
from ..edits.log import Inverse
from ..errors import RuleError
from ..patterns.located import fail, plain
from ..patterns.pattern import Pattern, PatternSpec
from ..treebank.cells import DEPREL, HEAD, Row

if TYPE_CHECKING:
    from ..models.training_data import TrainingData

Finder = Callable[[Draft], list[Row]]
BUILT_IN = (
    "collapse",
    "join",
    "mirror",
    "projectivize",
    "reattach",
    "relabel",
    "remove",
    "scramble",
    "split",
    "substitute",
    "supertag",
)
TREE = {HEAD, DEPREL}


class Example(Struct, forbid_unknown_fields=True, omit_defaults=True):
    input: str
    output: str
    restored: str = ""


class Rule(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True, dict=True, tag_field="type"):
    name: str = ""
    description: str = ""
    match: PatternSpec = {}
    blind: PatternSpec | Literal["skip"] | None = None
    if_absent: Literal["error", "skip"] = "error"
    examples: list[Example] = []

    needs_tree: ClassVar[bool] = False  # If so, the rule waits when there is no tree.
    changes_words: ClassVar[bool] = True
    did: ClassVar[str] = "words changed"

    def edit(self, draft: Draft, words: list[Row]) -> int:
        """Edit the words that were found, through the methods of `draft`. Returns a count for the summary."""
        raise NotImplementedError

    def run(self, draft: Draft) -> None:
        """Find and edit on a tree, outside the pipeline."""
        if words := self.pattern_for(True).find(draft):
            self.edit(draft, words)

    def waits(self, has_tree: bool) -> bool:
        return not has_tree and (self.needs_tree or self.blind == "skip")

    def check(self) -> None:
        """Raise a RuleError if the keys do not make sense. Called when the rule file loads."""
        if self.pattern is not self.blind_pattern and self.blind_pattern.reads & TREE:
            fail(self.blind, "'blind' cannot test the tree. Test forms, tags and neighbours instead.")

    def way_back(self) -> Inverse:
        """How a parser's trees are carried back across this rule."""
        return Inverse(str(self.name))

    def fitted(self, data: "TrainingData") -> "Rule | None":
        """This rule with whatever it can learn from a treebank, or None to leave it out."""
        return self

    def lacks_fit(self) -> bool:
        return False

    @cached_property
    def pattern(self) -> Pattern:
        return Pattern(self.match)

    @cached_property
    def blind_pattern(self) -> Pattern:
        return Pattern(self.blind) if isinstance(self.blind, dict) else self.pattern

    def pattern_for(self, has_tree: bool) -> Pattern:
        """A rule with only `blind` uses that on trees too."""
        return self.pattern if has_tree and self.match else self.blind_pattern

    def reads(self, has_tree: bool) -> set[int]:
        return self.pattern_for(has_tree).reads

    def finder(self, has_tree: bool) -> Finder | None:
        """How the rule finds its words, or None if it waits."""
        if self.waits(has_tree):
            return None
        if self.lacks_fit():
            raise RuleError(
                f"rule '{self.name}' gets its lists from a treebank. "
                "Run 'treetransform fit TRAIN -r RULES -o FOLDER', then use -r FOLDER."
            )
        if not has_tree and self.reads(has_tree) & TREE:
            raise RuleError(
                f"rule '{self.name}' tests the tree, so it cannot find its words blind. Give it a 'blind:' "
                "pattern, learn a detector with 'treetransform fit' (for remove and split), "
                "or write 'blind: skip' to use it for training only."
            )
        return self.pattern_for(has_tree).find

    def spec(self) -> dict[str, Any]:
        """The rule as it would be written in a file."""
        spec: dict[str, Any] = plain(msgspec.to_builtins(self, enc_hook=plain))
        return {"name": spec.pop("name", ""), **spec}


def rule_type(name: str) -> type[Rule] | None:
    """Built-in types load when they are first used. Any other subclass of Rule is known by its tag."""
    if name in BUILT_IN:
        import_module(f"{__package__}.{name}")
    return _subclasses().get(name)


def rule_types() -> dict[str, type[Rule]]:
    for name in BUILT_IN:
        rule_type(name)
    return _subclasses()


def _subclasses() -> dict[str, type[Rule]]:
    found = Rule.__subclasses__()
    for kind in found:
        found += kind.__subclasses__()
    # A class without a tag of its own is only a base for others; msgspec tags it with its class name.
    return {tag: kind for kind in found if (tag := str(kind.__struct_config__.tag)) != kind.__name__}
