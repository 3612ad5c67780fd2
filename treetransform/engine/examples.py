"""Runs the examples that rules carry.

    input: "@Ana uh/INTJ/3:discourse we/PRON/3:nsubj/lemma=we/Case=Nom left/VERB/0:root | next sentence"

A word is its form, then any of UPOS, HEAD:DEPREL, column=value and Feature=value, with / between them.
`output` and `restored` are checked only in the parts that they give.
"""

import re
from collections.abc import Iterator
from io import BytesIO

from ..edits.log import LogReader
from ..errors import TreetransformError
from ..patterns.fields import KEYED, get_field
from ..rulefiles.ruleset import RuleSet
from ..ruletypes.base import Example, Rule
from ..treebank.cells import COLUMNS, with_item
from ..treebank.reader import Source
from .apply import apply, start, transformed
from .fit import fit
from .restore import restore

Written = list[list[dict[str, str]]]  # sentences of words, each with the fields that were given


def _word(text: str) -> dict[str, str]:
    form, *parts = re.split("(?<=.)/(?=.)", text)
    fields = {"form": form}
    for part in parts:
        key, equals, value = part.partition("=")
        if arc := re.fullmatch(r"([0-9]+):(.+)", part):
            fields["head"], fields["deprel"] = arc.groups()
        elif equals:
            fields[key if key in COLUMNS or key.partition(".")[0] in KEYED else f"feats.{key}"] = value
        else:
            fields["upos"] = part
    return fields


def _read(text: str) -> Written:
    return [
        [_word(word.replace("\\ ", " ")) for word in re.findall(r"(?:\\ |\S)+", sentence)]
        for sentence in re.split(r"\s\|\s", text)
    ]


def conllu_of_example(text: str) -> bytes:
    lines = []
    for words in _read(text):
        if words and re.fullmatch("@.+", words[0]["form"]):
            lines.append(f"# speaker = {words.pop(0)['form'][1:]}")
        for number, fields in enumerate(words, 1):
            cells = [str(number), *(fields.get(name) or "_" for name in COLUMNS[1:])]
            for name in fields.keys() - COLUMNS:
                column, _, key = get_field(name)
                cells[column] = with_item(cells[column], key, fields[name], sort=True)
            lines.append("\t".join(cells))
        lines.append("")
    return "\n".join([*lines, ""]).encode()


def _differs(expected: str, result: bytes) -> str | None:
    wanted = _read(expected)
    keys = list(dict.fromkeys(key for words in wanted for fields in words for key in fields))
    found = [
        [
            {
                key: word[COLUMNS.index(key)] if key in COLUMNS else get_field(key).read(sentence, word)
                for key in ["form", *keys]
            }
            for word in sentence.words
        ]
        for sentence in Source(result).sentences()
    ]
    pairs = (pair for sentences in zip(wanted, found, strict=True) for pair in zip(*sentences, strict=True))
    if list(map(len, wanted)) == list(map(len, found)) and all(
        ours.items() <= theirs.items() for ours, theirs in pairs
    ):
        return None
    shown = " | ".join(" ".join("/".join(fields.values()) for fields in words) for words in found)
    return f"expected: {expected}\n   found: {shown}"


def _run(ruleset: RuleSet, example: Example) -> str | None:
    source = Source(conllu_of_example(example.input), name="the example")
    if ruleset.rules[0].lacks_fit():
        ruleset = fit(ruleset, source)[0]
    output = transformed(ruleset, source, None)
    if (difference := _differs(example.output, output)) or not example.restored:
        return difference
    log, restored = BytesIO(), BytesIO()
    with start(ruleset, source, "blind") as job:
        apply(job, BytesIO(), log)
    restore(Source(output), LogReader(log, "the log"), restored)
    return _differs(example.restored, restored.getvalue())


def run_examples(ruleset: RuleSet) -> Iterator[tuple[Rule, Example, str | None]]:
    """Each example under its rule alone, with what went wrong, if anything. Input without arcs runs blind."""
    for rule in ruleset.rules:
        for example in rule.examples:
            try:
                yield rule, example, _run(ruleset.with_rules([rule]), example)
            except TreetransformError as error:
                yield rule, example, str(error)
