"""List the shipped rule sets, show one, run the examples in rules, or print the JSON Schema of rule files.

example:
  treetransform rules list
  treetransform rules test my-rules.yaml
"""

from argparse import ArgumentParser, Namespace

from ..errors import UsageError
from ..printable import printable, printable_lines
from ..render.tables import as_text
from ..rulefiles.load import load_ruleset, locate, shipped_names
from ..treebank.files import read_text, write_text
from . import options


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", default="list", choices=["list", "show", "test", "schema"])
    parser.add_argument("sets", nargs="*", metavar="RULES", help="default: all the shipped sets")
    options.add(parser, "-r --json --plugin")


def main(args: Namespace) -> int:
    options.load_plugins(args)
    names = args.sets + args.rules
    if args.action == "test":
        return _test(names or shipped_names(), args.json)
    if args.action == "list":
        _list(names or shipped_names(), args.json)
    elif args.action == "show":
        _show(names, args.json)
    else:
        from ..rulefiles.schema import schema

        options.print_json(schema())
    return 0


def _list(names: list[str], as_json: bool) -> None:
    rows = [[name, load_ruleset([name]).settings.description] for name in names]
    if as_json:
        options.print_json(dict(rows))
    else:
        print(as_text([["set", "description"], *rows]))


def _show(names: list[str], as_json: bool) -> None:
    if not names:
        raise UsageError("name the set to show.")
    for name in names:
        ruleset = load_ruleset([name])
        if as_json:
            options.print_json(ruleset.spec())
        else:
            rules = ", ".join(rule.name for rule in ruleset.rules) or "no rules"
            heading = printable(f"# {name} runs: {rules}")
            write_text("-", f"{heading}\n{read_text(locate(name))}")  # As data, so that a copy is exact.


def _test(names: list[str], as_json: bool) -> int:
    from ..engine.examples import run_examples

    passed = 0
    failures = []
    for name in names:
        for rule, example, problem in run_examples(load_ruleset([name])):
            if problem is None:
                passed += 1
                continue
            where = getattr(example.input, "where", name)
            details = {"problem": problem.message, "part": problem.part, "found": problem.found}
            failures.append({"set": name, "rule": rule.name, "where": where, **details})
    if as_json:
        options.print_json({"passed": passed, "failures": failures})
    else:
        for failure in failures:
            print(printable_lines("{where}: rule '{rule}'\n{problem}\n".format(**failure)))
        print(f"{passed} examples passed, {len(failures)} failed")
    return 1 if failures else 0
