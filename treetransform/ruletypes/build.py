"""Turns the mappings of a rule file into checked objects, with errors that give file and line."""

import re
from pathlib import Path
from typing import Any, NoReturn, TypeVar, get_args

import msgspec

from ..errors import RuleError, suggest
from ..patterns.located import Mapping, Text, fail, plain
from .base import Rule, option_keys, rule_type, rule_types
from .run_options import RunOptions

Built = TypeVar("Built")
_PROBLEM = re.compile(r"(.*?)(?: - at (?:`key` in )?`\$(.*)`)?", re.DOTALL)


def build_rule(spec: Any) -> Rule:
    if not isinstance(spec, dict):
        fail(spec, "a rule is a mapping with a 'type'.")
    name = spec.get("type")
    if not isinstance(name, str):
        fail(spec, f"this rule needs a 'type'. {suggest('', rule_types())}")
    kind = rule_type(name)
    if kind is None:
        fail(
            name,
            f"unknown rule type '{name}'. {suggest(name, rule_types())} A type of your own needs --plugin.",
        )
    rule = _with_options(spec, kind)
    try:
        rule.other_patterns  # noqa: B018 (compiling them checks them)
        _locate_files(rule)
        rule.check()
    except RuleError as error:
        if re.match(r".+:\d+: ", str(error)):
            raise
        fail(spec, str(error))
    return rule


def _with_options(spec: dict[str, Any], kind: type[Rule]) -> Rule:
    known = [*(key for key in kind.__struct_encode_fields__ if key != "run_options"), *option_keys(kind)]
    for key in spec:
        if key not in known and key != "type":
            fail(key if hasattr(key, "where") else spec, f"unknown key '{key}'. {suggest(str(key), known)}")
    own, options = Mapping(), Mapping()
    own.where = options.where = getattr(spec, "where", "")
    for key, value in spec.items():
        (options if key in option_keys(kind) else own)[key] = value
    rule = convert(own, kind)
    if options:
        msgspec.structs.force_setattr(rule, "run_options", convert(options, RunOptions))
        if options.keys() & {"sample", "seed"} and not rule.adds_copies:
            fail(options.get("sample", options.get("seed")), "'sample' and 'seed' go with 'mode: add'.")
        if rule.adds_copies and rule.turn_keys(has_tree=True):
            fail(options["mode"], f"{spec['type']} cannot add copies: turns are put together as they are read.")
    return rule


def _locate_files(rule: Rule) -> None:
    for field in rule.files():
        given = getattr(rule, field)
        path = Path(given.folder if isinstance(given, Text) else "", given)
        if not path.is_file():
            fail(given, f"the file {path} does not exist. A path is relative to its rule file.")
        setattr(rule, field, str(path.resolve()))


def convert(spec: Any, kind: type[Built]) -> Built:
    try:
        built = msgspec.convert(plain(spec), kind, strict=False)
    except msgspec.ValidationError as error:
        problem = _PROBLEM.fullmatch(str(error))
        assert problem
        _explain(spec, kind, problem[1], problem[2] or "")
    _with_places(built, spec)
    return built


def _with_places(built: Any, spec: Any) -> Any:
    """Put back the values that know their line, for the errors that come later."""
    if built == spec:
        return spec
    if isinstance(built, msgspec.Struct):
        for name, key in zip(built.__struct_fields__, built.__struct_encode_fields__, strict=True):
            if key in spec:
                msgspec.structs.force_setattr(built, name, _with_places(getattr(built, name), spec[key]))
    elif isinstance(built, dict):
        return {key: _with_places(built[key], value) for key, value in spec.items()}
    elif isinstance(built, list):
        return list(map(_with_places, built, spec))
    return built


def _explain(spec: Any, kind: type, message: str, path: str) -> NoReturn:
    """msgspec names the place by a path. Follow it through the file to get the line."""
    value, place, name = spec, spec, ""
    for key, index in re.findall(r"\.(\w+)|\[(\d+|\.\.\.)\]", path):
        if index == "...":  # msgspec does not say which value of a mapping it means.
            quoted = re.findall(r"[`'](.*?)[`']", message)
            inner = [item for item in value.values() if isinstance(item, dict)]
            value = next((item for item in inner if any(word in {*item} for word in quoted)), value)
        elif key and isinstance(value, dict) and key in value:
            value, name = value[key], key
        elif index and isinstance(value, list):
            value = value[int(index)]
        place = value if hasattr(value, "where") else place
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", message, re.DOTALL):
        key = next((key for key in value if key == unknown[1]), place)
        fail(key, f"unknown key '{unknown[1]}'. {suggest(unknown[1], _keys(kind, path))}")
    if message.startswith("Invalid enum value") and isinstance(value, str):
        fail(place, f"'{value}' is no value of '{name}'. {suggest(value, _choices(kind, path))}")
    for term, plainly in _TERMS.items():
        message = re.sub(rf"(?<=[` ]){term}(?=[` ])", plainly, message)
    message = message.replace("`", "")
    fail(place, f"in {name!r}: {message}." if name else f"{message}.")


_TERMS = {
    "object": "a mapping",
    "array": "a list",
    "str": "text",
    "bool": "true or false",
    "int": "a whole number",
}


def _types_at(kind: Any, path: str) -> list[Any]:
    """The types at the end of a path, and all that they are made of."""
    found = [kind]
    for key in re.findall(r"\.(\w+)", path):
        found = [field.type for field in _fields(found) if field.encode_name == key]
        for part in found:
            found += get_args(part)
    return found


def _fields(kinds: list[Any]) -> list[msgspec.structs.FieldInfo]:
    structs = [kind for kind in kinds if hasattr(kind, "__struct_fields__")]
    return [field for struct in structs for field in msgspec.structs.fields(struct)]


def _keys(kind: type, path: str) -> list[str]:
    return [field.encode_name for field in _fields(_types_at(kind, path))]


def _choices(kind: type, path: str) -> list[str]:
    return [choice for choice in _types_at(kind, path) if isinstance(choice, str)]
