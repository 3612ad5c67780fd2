"""The text of --options, `name=value;name=value`, as every trainer reads it."""

import re
from collections.abc import Collection, Iterator

from ..errors import UsageError, suggest

Options = dict[str, str]

_SWITCH_VALUES = {"0": False, "false": False, "no": False, "1": True, "true": True, "yes": True}


def named_values(text: str, names: Collection[str], owner: str) -> Iterator[tuple[str, str]]:
    """With or without spaces. `owner` is what the options are for, as a message names it."""
    for item in text.split(";"):
        if not item.strip():
            continue
        name, _, value = (part.strip() for part in item.partition("="))
        if name not in names:
            raise UsageError(f"--options: {owner} has no option '{name}'. {suggest(name, names)}")
        if not value:
            raise UsageError(f"--options: {name} needs a value. Write {name}=VALUE.")
        yield name, value


def write_options(options: Options) -> str:
    return ";".join(f"{name}={value}" for name, value in sorted(options.items()))


def whole_number(name: str, value: str, least: int) -> int:
    if not re.fullmatch(r"\+?[0-9]{1,9}", value) or int(value) < least:
        raise bad_value(name, value, f"a whole number from {least} up")
    return int(value)


def switch(name: str, value: str) -> bool:
    if value.lower() not in _SWITCH_VALUES:
        raise bad_value(name, value, "0 or 1")
    return _SWITCH_VALUES[value.lower()]


def bad_value(name: str, value: str, wanted: str) -> UsageError:
    hint = " Put ';' between options." if "=" in value else ""
    return UsageError(f"--options: {name} takes {wanted}, not {value!r}.{hint}")
