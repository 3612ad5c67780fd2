"""Trees for a terminal: a word to a line, with each head's dependents on one vertical line."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from ..printable import printable
from .figures import Card, Figure, Node

COLOURS = {
    "removed": "red",
    "folded": "magenta",
    "inserted": "cyan",
    "substituted": "green",
    "moved": "blue",
    "relabelled": "yellow",
    "matched": "red",
    "added": "green",
}
DEEPEST = 40  # Deeper words share the last column; each line also gives its head's number.
_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_GLYPHS = " ╵╷│─╯╮┤─╰╭├─┴┬┼"


def _lines(figure: Figure) -> list[str]:
    children: dict[int | None, list[int]] = {}
    for number, node in enumerate(figure, 1):
        children.setdefault(node.head, []).append(number)
    depth = dict.fromkeys(children.get(0, []), 0)
    order = list(depth)
    for head in order:
        order += children.get(head, ())
        depth |= dict.fromkeys(children.get(head, ()), min(depth[head] + 1, DEEPEST))
    width = 2 * max(depth.values(), default=-1) + 2
    grid = [[0] * width for _ in figure]
    for head in order:
        column = 2 * depth[head]
        for place in range(max(column - 1, 0), width):
            grid[head - 1][place] |= _LEFT | _RIGHT
        family = [head, *children.get(head, ())]
        for row in range(min(family), max(family)):
            grid[row - 1][column] |= _DOWN
            grid[row][column] |= _UP
        for child in family[1:]:
            grid[child - 1][column] |= _RIGHT
    return ["".join([_GLYPHS[strokes] for strokes in row]) for row in grid]


def _describe(node: Node, text: Text) -> None:
    colour = COLOURS.get(node.mark)
    text.append(printable(node.form), colour)
    if node.upos != "_":
        text.append(f"  {printable(node.upos)}", "bright_black")
    if node.head is not None:
        text.append(f"  {printable(node.label)}:{node.head}", "cyan")
    if node.mark == "substituted" and node.details:
        text.append(f"  {printable(node.details)}", "bright_black")
    if node.note:
        text.append(f"  {printable(node.note)}", colour)
    if node.mark:
        text.append(f"  [{node.mark}]", colour)


def draw(card: Card) -> Text:
    text = Text("#", end="")
    if card.name:
        text.append(f" {printable(card.name)}")
    if card.rules:
        text.append(f"  ({printable(', '.join(card.rules))})")
    text.append("\n")
    for panel in card.panels:
        if not panel.figures:  # It is only a note.
            text.append(f"  {printable(panel.title)}\n")
        for index, figure in enumerate(panel.figures, 1):
            if panel.title:
                part = f" {index} of {len(panel.figures)}" if len(panel.figures) > 1 else ""
                text.append(f"{printable(panel.title)}{part}:\n", "bright_black")
            digits = len(str(len(figure)))
            for number, (line, node) in enumerate(zip(_lines(figure), figure, strict=True), 1):
                text.append(f"{line} {number:>{digits}} ", "bright_black")
                _describe(node, text)
                text.append("\n")
    return text


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # The command line ends quietly on this; rich would exit with an error.


def print_cards(cards: Iterable[Card]) -> int:
    console = _Console(soft_wrap=True)
    count = 0
    for card in cards:
        count += 1
        text = draw(card)
        if console.is_terminal:
            console.print(text, end="\n")
        else:
            print(text.plain)
    return count
