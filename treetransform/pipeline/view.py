"""A view is a rule set with the parser that it runs around."""

import json
from pathlib import Path
from typing import NamedTuple

from ..errors import UsageError
from ..parsers import ParserLike, load_parser
from ..parsers.base import Parser
from ..rulefiles.load import load_ruleset
from ..rulefiles.ruleset import RuleSet

VIEW_FILE = "view.json"  # beside a trained parser: the digest of the rules that it was trained on


class View(NamedTuple):
    ruleset: RuleSet
    parser: Parser

    def first_pass(self) -> "View":
        """For the parse that guides a second pass: no rules, unless the parser cannot do without them."""
        return self if self.ruleset.settings.retrain else View(self.ruleset.with_rules([]), self.parser)


def make_view(ruleset: RuleSet, parser: ParserLike, retrained: bool = False, timeout: float | None = None) -> View:
    """Check that rules and parser belong together: a mismatch costs far more than rules gain."""
    loaded = load_parser(parser, timeout)
    record = loaded.files[0].with_name(VIEW_FILE) if loaded.files else None
    if record and record.is_file() and not retrained:
        check_trained_on(ruleset, record)
    elif ruleset.settings.retrain and not retrained:
        raise UsageError(
            "these rules only work with a parser that was trained on their output. Make one with 'treetransform "
            "train' and use --model; or, if this parser was trained that way, say --retrained (retrained=True)."
        )
    if loaded.labels and not ruleset.settings.labels:
        ruleset = RuleSet(ruleset.rules, ruleset.settings.then(load_ruleset([loaded.labels]).settings), ruleset.files)
    return View(ruleset, loaded)


def check_trained_on(ruleset: RuleSet, record: Path) -> None:
    """Other rules will do only if neither they nor the parser's own need a parser trained on them."""
    try:
        trained_on = json.loads(record.read_bytes())
        if trained_on["rules_digest"] == ruleset.digest or not (trained_on["retrain"] or ruleset.settings.retrain):
            return
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    raise UsageError(
        f"the parser in {record.parent} was trained on other rules than these. Use its own, unedited, with "
        "--model; train again; or, with -r and --parser, say --retrained if you know better."
    )
