"""A view is a rule set with the parser that it runs around."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from ..errors import UsageError
from ..parsers import ParserLike, load_parser
from ..parsers.base import Parser
from ..rulefiles.load import load_ruleset
from ..rulefiles.ruleset import RuleSet

VIEW_FILE = "view.json"  # beside a trained parser: the digest of the rules that it was trained on


class View(NamedTuple):
    ruleset: RuleSet
    parser: Parser
    trained: bool = False  # The parser has learned from the output of these rules.

    def plain(self) -> "View":
        return View(self.ruleset.with_rules([]).with_settings(chooser=None), self.parser)

    def as_written(self) -> "View":
        """With rules that do not consult the parser."""
        rules = [
            structs.replace(rule, stand_down=False) if rule.consults_parser else rule for rule in self.ruleset.rules
        ]
        return self._replace(ruleset=self.ruleset.with_rules(rules).with_settings(chooser=None))

    def stood_down(self) -> "View | None":
        """Without the rules that consult the parser. None if there are none, or if it cannot do without them."""
        others = [rule for rule in self.ruleset.rules if not rule.consults_parser]
        if self.trained or self.ruleset.settings.retrain or len(others) == len(self.ruleset.rules):
            return None
        return View(self.ruleset.with_rules(others), self.parser)

    def first_pass(self) -> "View":
        """For the parse that guides a second pass: no rules, unless the parser cannot do without them."""
        return self if self.ruleset.settings.retrain else self.plain()


def make_view(ruleset: RuleSet, parser: ParserLike, retrained: bool = False, timeout: float | None = None) -> View:
    """Check that rules and parser belong together: a mismatch costs far more than rules gain."""
    loaded = load_parser(parser, timeout)
    record = loaded.files[0].with_name(VIEW_FILE) if loaded.files else None
    if record and record.is_file() and not retrained:
        retrained = is_trained_on(ruleset, record)
    elif ruleset.settings.retrain and not retrained:
        raise UsageError(
            "these rules only work with a parser that was trained on their output. Make one with 'treetransform "
            "train' and use --model; or, if this parser was trained that way, say --retrained (retrained=True)."
        )
    return view_around(ruleset, loaded)._replace(trained=retrained)


def view_around(ruleset: RuleSet, parser: Parser) -> View:
    """Restored words get the labels of the parser's scheme."""
    if parser.labels and not ruleset.settings.labels:
        ruleset = ruleset.with_settings(labels=load_ruleset([parser.labels]).settings.labels)
    return View(ruleset, parser)


def is_trained_on(ruleset: RuleSet, record: Path) -> bool:
    """Other rules are refused, unless neither they nor the parser's own need a parser trained on them."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        trained_on = json.loads(record.read_bytes())
        if trained_on["rules_digest"] == ruleset.digest:
            return True
        if not (trained_on["retrain"] or ruleset.settings.retrain):
            return False
    raise UsageError(
        f"the parser in {record.parent} was trained on other rules than these. Use its own, unedited, with "
        "--model; train again; or, with -r and --parser, say --retrained if you know better."
    )
