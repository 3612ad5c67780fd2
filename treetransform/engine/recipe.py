"""What a log notes of how its output was made, so that the output can be made again after someone has edited it."""

import os

import msgspec

from ..edits.log import Header
from ..errors import RuleError
from ..rulefiles.ruleset import RuleSet, Settings
from ..ruletypes.build import build_rule, convert
from ..treebank.files import is_stream
from ..treebank.reader import Source

MOST_BYTES_OF_RULES = 1 << 16  # Fitted models would outweigh the rest of the log.


def note_recipe(header: Header, ruleset: RuleSet, source: Source) -> None:
    if header.way == "training" and source.path is not None and not is_stream(source.path):
        name = os.fspath(source.path)
        header.input = name if name.isprintable() else ""  # JSON cannot hold every name that a file can have.
    rules = [msgspec.structs.replace(rule, description="", examples=[]) for rule in ruleset.rules]
    if any(rule.names_files() for rule in rules):
        return
    if len(msgspec.json.encode(rules, enc_hook=str)) > MOST_BYTES_OF_RULES:
        return
    settings = msgspec.structs.replace(ruleset.settings, description="", chooser=None)  # `apply` uses neither.
    header.rules = RuleSet(rules, settings).spec()


def noted_rules(header: Header) -> RuleSet | None:
    """They are built as they stand, and not loaded like a rule file: a log has no business naming other files."""
    if not header.rules:
        return None
    settings = dict(header.rules)
    specs = settings.pop("rules", None)
    if not isinstance(specs, list):
        raise RuleError("the log lists no rules.")
    rules = list(map(build_rule, specs))
    if any(rule.names_files() for rule in rules):
        raise RuleError("the rules in a log cannot name files.")
    return RuleSet(rules, convert(settings, Settings))
