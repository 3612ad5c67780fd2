"""Keeps the coreference in MISC (CorefUD's `Entity`) valid when a sentence loses its empty nodes."""

import re
from typing import NamedTuple

from .cells import ID, ITEMS, MISC, Row

_BRACKET = re.compile(r"\(([^()]+)(\)?)|([^()]+)\)")
_DECLARATION = re.compile(r"#[ \t]*global\.Entity[ \t]*=[ \t]*(\S+)")


def declared_entity_fields(text: str) -> str:
    """What the last `# global.Entity` in this text says, if it has one."""
    found = _DECLARATION.findall(text) if "global.Entity" in text else []
    return str(found[-1]) if found else ""


class _Mention(NamedTuple):
    fields: list[str]
    rows: list[int]


def drop_empty_nodes(rows: list[Row], entity_fields: str) -> int:
    """Move brackets from empty nodes to words. Returns how many mentions had to go."""
    nodes = [row for row in rows if "-" not in row[ID]]
    mentions = _read(nodes)
    if mentions is None:
        return 0
    names = entity_fields.split("-")
    head_field = names.index("head") if "head" in names else None
    by_mention: dict[object, list[_Mention]] = {}
    for index, mention in enumerate(mentions):
        entity, bracket, _ = mention.fields[0].partition("[")
        by_mention.setdefault(entity if bracket else index, []).append(mention)
    kept: list[_Mention] = []
    spans = set()
    gone = 0
    for parts in by_mention.values():
        whole = [row for part in parts for row in part.rows]
        words = [row for row in whole if "." not in nodes[row][ID]]
        if words != whole:
            untouched = (other.rows for other in mentions if "[" not in other.fields[0])
            if not words or words in untouched or tuple(words) in spans:
                gone += 1
                continue
            spans.add(tuple(words))
            parts = _shrink(parts, whole, words, head_field)
        kept += parts
    if gone or spans:
        _write(nodes, kept)
    return gone


def _read(nodes: list[Row]) -> list[_Mention] | None:
    """None if the brackets do not pair up within the sentence."""
    mentions = []
    unclosed: dict[str, list[_Mention]] = {}
    for index, node in enumerate(nodes):
        for opening, closes, closing in _BRACKET.findall(ITEMS[node[MISC]].get("Entity", "")):
            if opening:
                mentions.append(_Mention(opening.split("-"), [index]))
                if not closes:
                    unclosed.setdefault(mentions[-1].fields[0], []).append(mentions[-1])
            elif unclosed.get(closing):
                mention = unclosed[closing].pop()
                mention.rows.extend(range(mention.rows[0] + 1, index + 1))
            else:
                return None
    return None if any(unclosed.values()) else mentions


def _shrink(parts: list[_Mention], whole: list[int], words: list[int], head_field: int | None) -> list[_Mention]:
    remaining = [_Mention(part.fields.copy(), rows) for part in parts if (rows := sorted({*part.rows} & {*words}))]
    for number, part in enumerate(remaining, 1):
        entity = part.fields[0].partition("[")[0]
        part.fields[0] = entity if len(remaining) == 1 else f"{entity}[{number}/{len(remaining)}]"
        if head_field is not None and "".join(part.fields[head_field : head_field + 1]).isdecimal():
            up_to_head = whole[: int(part.fields[head_field][:9])]
            part.fields[head_field] = str(max(1, len({*up_to_head} & {*words})))
    return remaining


def _write(nodes: list[Row], mentions: list[_Mention]) -> None:
    mentions.sort(key=lambda mention: (mention.rows[0], -mention.rows[-1]))
    for index, node in enumerate(nodes):
        starting = [mention for mention in mentions if mention.rows[0] == index]
        opening = "".join("(" + "-".join(mention.fields) for mention in starting if mention.rows[-1] > index)
        single = "".join(f"({'-'.join(mention.fields)})" for mention in starting if mention.rows[-1] == index)
        closing = "".join(
            mention.fields[0] + ")" for mention in reversed(mentions) if mention.rows[0] < index == mention.rows[-1]
        )
        brackets = closing + opening + single if opening else single + closing
        entities = {mention.fields[0].partition("[")[0] for mention in starting}
        items = [_rewritten(item, brackets, entities) for item in node[MISC].split("|") if item != "_"]
        if brackets and "Entity" not in ITEMS[node[MISC]]:
            items.insert(0, f"Entity={brackets}")
        node[MISC] = "|".join(filter(None, items)) or "_"


def _rewritten(item: str, brackets: str, entities: set[str]) -> str:
    key, _, value = item.partition("=")
    if key == "Entity":
        return brackets and f"Entity={brackets}"
    if key in ("Bridge", "SplitAnte"):  # A link must stand where a mention of its entity starts.
        links = [link for link in value.split(",") if link.partition("<")[2].partition(":")[0] in entities]
        return f"{key}={','.join(links)}" if links else ""
    return item
