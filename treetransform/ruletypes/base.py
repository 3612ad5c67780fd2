"""What all rule types share. A type declares its keys as fields and proposes edits in `edit`."""

from collections.abc import Sequence
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, ClassVar, Literal

import msgspec
from msgspec import Struct

from ..declared import Kind, PatternSpec, fields_of
from ..edits import enhanced
from ..edits.draft import Draft
from ..edits.log import Inverse
from ..errors import RuleError
from ..patterns.located import fail, plain
from ..patterns.matches import Matches
from ..patterns.pattern import Pattern
from ..treebank.cells import DEPREL, DEPS, HEAD
from ..treebank.word import name_words
from .run_options import Editor, RunOptions, on_a_copy, repeating
from .run_options import Finder as Finder
from .training_data import TrainingData

TREE = {HEAD, DEPREL}
AT_ONCE = 32  # sentences: enough for a model to take together, and few enough for the processor's cache
BUILT_IN = (
    "collapse",
    "imitate",
    "join",
    "mirror",
    "projectivize",
    "punctuate",
    "reattach",
    "relabel",
    "remove",
    "rewrite",
    "scramble",
    "split",
    "substitute",
    "supertag",
)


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
    use: Literal["both", "parser", "clean"] = "both"
    examples: list[Example] = []
    run_options: RunOptions = RunOptions()  # In a file, its keys stand among the rule's own.

    merges_forms: ClassVar[bool] = False  # If so, `fit` reports how many distinct forms are left.
    # Its copies are like other text than the treebank's. So a tagger needs them too, and the treebank cannot judge it.
    imitates: ClassVar[bool] = False
    did: ClassVar[str] = "words changed"

    # What a type defines

    @property
    def needs_tree(self) -> bool:
        """If so, the rule waits when there is no tree. Most types set this and the next as plain attributes."""
        return False

    @property
    def changes_words(self) -> bool:
        return True

    def edit(self, draft: Draft, words: Matches) -> int:
        """Edit the words that were found, through the methods of `draft`. Returns a count for the summary."""
        raise NotImplementedError

    def check(self) -> None:
        """Raise a RuleError if the keys do not make sense. Called when the rule file loads."""
        if self.pattern is not self.blind_pattern and self.blind_pattern.reads & TREE:
            fail(self.blind, "'blind' cannot test the tree. Test forms, tags and neighbours instead.")

    def way_back(self) -> Inverse:
        """How a parser's trees are carried back across this rule."""
        return Inverse(str(self.name))

    def turn_keys(self, has_tree: bool) -> list[str]:
        """For a rule that works on several sentences as one: the comments that they must share."""
        return []

    @property
    def consults_parser(self) -> bool:
        """Whether `run` and the hook leave it out in a sentence that the parser copes with."""
        return False

    @property
    def has_detector(self) -> bool:
        return False

    @property
    def at_once(self) -> int:
        """How many sentences its finder should get in one call."""
        return AT_ONCE

    # Learning

    def lacks_fit(self) -> bool:
        return False

    def with_encoder(self, name: str) -> "Rule":
        """A rule that `fitted` will fit on this pretrained encoder, or the same rule if it has no use for one."""
        return self

    @property
    def learns_from_transcripts(self) -> bool:
        return False

    def fitted(self, data: TrainingData) -> "Rule | None":
        """This rule with whatever it can learn from a treebank, or None to leave it out."""
        return self

    def for_later_rules(self) -> "Rule | None":
        """What to run on the treebank before the next rule learns from it."""
        return None if self.adds_copies else self

    # Finding words

    @cached_property
    def pattern(self) -> Pattern:
        return Pattern(self.match)

    @cached_property
    def blind_pattern(self) -> Pattern:
        return Pattern(self.blind) if isinstance(self.blind, dict) else self.pattern

    @cached_property
    def other_patterns(self) -> dict[str, Pattern]:
        """The type's own fields that are declared as patterns, by name."""
        specs = {name: getattr(self, name) for name in fields_of(type(self), Kind.PATTERN)}
        del specs["match"], specs["blind"]
        return {name: Pattern(spec) for name, spec in specs.items() if spec is not None}

    def pattern_for(self, has_tree: bool) -> Pattern:
        """A rule with only `blind` uses that on trees too."""
        return self.pattern if has_tree and self.match else self.blind_pattern

    def reads(self, has_tree: bool) -> set[int]:
        return self.pattern_for(has_tree).reads.union(*(pattern.reads for pattern in self.other_patterns.values()))

    def waits(self, has_tree: bool) -> bool:
        if self.use == "clean":
            return True
        return not has_tree and (self.needs_tree or self.adds_copies or self.blind == "skip")

    def finder(self, has_tree: bool) -> Finder:
        """How the rule finds its words, unless it waits."""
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
        return self._find_in_graphs if DEPS in self.reads(has_tree) else self.pattern_for(has_tree).find_all

    def _find_in_graphs(self, drafts: Sequence[Draft]) -> list[Matches]:
        for draft in drafts:
            enhanced.catch_up(draft)
        return self.pattern_for(True).find_all(drafts)

    # Running and saving

    @property
    def is_plugin(self) -> bool:
        return not type(self).__module__.startswith(f"{__package__}.")

    @cached_property
    def editor(self) -> Editor:
        """`edit`, with checks around it if a user wrote it."""
        if not self.is_plugin:
            return self.edit
        from ..edits.guard import guarded

        return guarded(self.name, self.edit)

    @property
    def adds_copies(self) -> bool:
        return self.run_options.mode == "add"

    def editor_with_options(self, find: Finder) -> Editor:
        """`editor`, repeated or turned on a copy if the rule says so."""
        edit = self._in_place(find)
        return on_a_copy(edit, find, self.name, self.run_options) if self.adds_copies else edit

    def _in_place(self, find: Finder) -> Editor:
        if not self.run_options.repeat:
            return self.editor
        return repeating(self.editor, find, self.name or str(self.__struct_config__.tag))

    @cached_property
    def _on_trees(self) -> tuple[Finder, Editor]:
        pattern = self.pattern_for(True)
        find = self._find_in_graphs if DEPS in self.reads(True) else pattern.find_all
        return find, self._in_place(find)

    def run(self, draft: Draft) -> None:
        """Find and edit on one tree, as an inverse does."""
        if self.is_plugin:
            name_words(draft)
        find, edit = self._on_trees
        if words := find([draft])[0]:
            edit(draft, words)

    def files(self) -> dict[str, Path]:
        """The files that it reads as it runs, by field."""
        return {name: Path(path) for name in fields_of(type(self), Kind.FILE) if (path := getattr(self, name))}

    def names_files(self) -> bool:
        """Whether it reaches outside itself as it runs."""
        return bool(self.files())

    def spec(self) -> dict[str, Any]:
        """The rule as it would be written in a file."""
        spec: dict[str, Any] = plain(msgspec.to_builtins(self, enc_hook=plain))
        options = spec.pop("run_options", {})
        return {"name": spec.pop("name", ""), **spec, **options}


def option_keys(kind: type[Rule]) -> list[str]:
    """The keys of `RunOptions` that a type leaves to it. A field of the type's own comes first."""
    return [key for key in RunOptions.__struct_fields__ if key not in kind.__struct_encode_fields__]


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
