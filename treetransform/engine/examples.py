r"""Runs the examples that rules carry.

    input: "@Ana uh/INTJ/3:discourse we/PRON/3:nsubj/lemma=we/Case=Nom left/VERB/0:root | next sentence"

A word is its form, then any of UPOS, HEAD:DEPREL, column=value and Feature=value, with / between them.
A space is written `\ `, and any character can be written by its code, such as `\u002f` for /.
`output` and `restored` are checked only in the parts that they give.
"""

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import chain
from typing import NamedTuple

from msgspec import structs

from ..edits.log import LogReader
from ..errors import TreetransformError
from ..patterns.fields import KEYED, get_field
from ..rulefiles.ruleset import RuleSet
from ..ruletypes.base import Example, Rule
from ..treebank.cells import COLUMNS, Row, with_item
from ..treebank.reader import Source
from ..treebank.sentence import Sentence
from .apply import apply, transformed
from .fit import fit
from .restore import restore

Fields = dict[str, str]  # those that were given for a word
Written = list[list[Fields]]  # sentences of words

_ARC = re.compile(r"([0-9]+):(.+)")
_ESCAPE = re.compile(r"\\ |\\u(?![dD][89a-fA-F])[0-9a-fA-F]{4}")  # Half a surrogate pair is no character.
_JOINERS = "\u200c\u200d"  # They are part of the spelling of several languages.


class Problem(NamedTuple):
    message: str
    part: str | None = None  # "output" or "restored"; None if the example could not be run
    found: str | None = None  # what that part would have to be


class Outcome(NamedTuple):
    rule: Rule
    example: Example
    problem: Problem | None


def _unescaped(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        return " " if escape[0] == "\\ " else chr(int(escape[0][2:], 16))

    return _ESCAPE.sub(character, text)


def _escaped(text: str) -> str:
    characters = []
    for index, char in enumerate(text):
        parts_sentences = char == "|" and (index == 0 or text[index - 1] == " ")
        unreadable = not char.isprintable() and char not in _JOINERS and ord(char) <= 0xFFFF
        if char == " ":
            characters.append("\\ ")
        elif char in "/\\" or parts_sentences or unreadable:
            characters.append(f"\\u{ord(char):04x}")
        else:
            characters.append(char)
    return "".join(characters)


def _split(text: str) -> list[list[str]]:
    """Sentences of words, still in the notation."""
    return [re.findall(r"(?:\\ |\S)+", sentence) for sentence in re.split(r"\s\|\s", text)]


def _read_word(text: str) -> Fields:
    form, *parts = map(_unescaped, re.split("(?<=.)/(?=.)", text))
    fields = {"form": form}
    for part in parts:
        key, equals, value = part.partition("=")
        if arc := _ARC.fullmatch(part):
            fields["head"], fields["deprel"] = arc.groups()
        elif not equals:
            fields["upos"] = part
        elif key in COLUMNS or key.partition(".")[0] in KEYED:
            fields[key] = value
        else:
            fields[f"feats.{key}"] = value
    return fields


def _write_word(fields: Fields) -> str:
    """The reverse of `_read_word`, in the short forms wherever they read back the same."""
    has_arc = _ARC.fullmatch(f"{fields.get('head', '')}:{fields.get('deprel', '')}")
    parts = []
    for key, value in fields.items():
        feature = key.removeprefix("feats.")
        if key == "form" or (key == "upos" and value.isalpha()):
            parts.append(value)
        elif key == "head" and has_arc:
            parts.append(has_arc[0])
        elif key == "deprel" and has_arc:
            continue
        elif feature[:1].isupper():
            parts.append(f"{feature}={value}")
        else:
            parts.append(f"{key}={value}")
    return "/".join(map(_escaped, parts))


def _as_yaml(text: str) -> str:
    """In quotes, unless YAML would read it as it is, even between braces."""
    if re.match(r"\w", text) and not re.search(r"[,?\[\]{}]|:( |$)| #", text):
        return text
    return "'" + text.replace("'", "''") + "'"


def conllu_of_example(text: str) -> bytes:
    lines = []
    for words in _split(text):
        if words and re.match("@[^/]", words[0]):
            speaker = _read_word(words.pop(0))["form"].removeprefix("@")
            lines.append(f"# speaker = {speaker}")
        for number, fields in enumerate(map(_read_word, words), 1):
            cells = [str(number), *(fields.get(name) or "_" for name in COLUMNS[1:])]
            for name in fields.keys() - COLUMNS:
                column, _, key = get_field(name)
                cells[column] = with_item(cells[column], key, fields[name], sort=True)
            lines.append("\t".join(cells))
        lines.append("")
    return "\n".join([*lines, ""]).encode()


def _value(key: str, sentence: Sentence, word: Row) -> str:
    if key in COLUMNS:
        return word[COLUMNS.index(key)]
    return get_field(key).read(sentence, word)


def _fields_like(wanted: Written, result: bytes) -> Written:
    """The words of the result, each with all the fields that any wanted word gives."""
    keys = ["form"]
    for words in wanted:
        for fields in words:
            keys += [key for key in fields if key not in keys]
    found = []
    for sentence in Source(result).sentences():
        found.append([{key: _value(key, sentence, word) for key in keys} for word in sentence.words])
    return found


def _agree(wanted: Written, found: Written) -> bool:
    if list(map(len, wanted)) != list(map(len, found)):
        return False
    pairs = zip(chain.from_iterable(wanted), chain.from_iterable(found), strict=True)
    return all(given.items() <= fields.items() for given, fields in pairs)


def _compare(part: str, expected: str, result: bytes) -> Problem | None:
    wanted = [list(map(_read_word, words)) for words in _split(expected)]
    found = _fields_like(wanted, result)
    if _agree(wanted, found):
        return None
    shown = " | ".join(" ".join(map(_write_word, words)) for words in found)
    message = f"expected: {_as_yaml(expected)}\n   found: {_as_yaml(shown)}\n      in: {part}"
    return Problem(message, part, shown)


def _run(ruleset: RuleSet, example: Example) -> Problem | None:
    source = Source(conllu_of_example(example.input), name="the example")
    if ruleset.rules[0].lacks_fit():
        ruleset = fit(ruleset, source)[0]
    output = transformed(ruleset, source, None)
    problem = _compare("output", example.output, output)
    if problem or not example.restored:
        return problem
    log, restored = BytesIO(), BytesIO()
    apply(ruleset, source, BytesIO(), log, "blind")
    restore(Source(output), LogReader(log, "the log"), restored)
    return _compare("restored", example.restored, restored.getvalue())


def run_examples(ruleset: RuleSet) -> Iterator[Outcome]:
    """Each example under its rule alone, with what went wrong, if anything. Input without arcs runs blind."""
    for rule in ruleset.rules:
        for example in rule.examples:
            try:
                problem = _run(ruleset.with_rules([structs.replace(rule, use="both")]), example)
            except TreetransformError as error:
                problem = Problem(str(error))
            yield Outcome(rule, example, problem)
