"""Arc diagrams as SVG, and the self-contained page that holds them."""

from collections import Counter
from collections.abc import Iterable
from html import escape
from itertools import accumulate
from unicodedata import bidirectional, category, east_asian_width

from ..printable import printable
from ..treebank.sentence import Sentence
from .figures import MARKS, Card, Figure, Node, card
from .page import STYLE, page

STEP = 20  # pixels between levels of arcs
HIGHEST = 25
_FILTER = """
document.querySelector("select").addEventListener("change", event => {
  for (const card of document.querySelectorAll(".card"))
    card.hidden = event.target.value !== "" && !card.dataset.rules.split(" ").includes(event.target.value);
});
"""


def _text(text: str) -> str:
    return escape(printable(text))


def _char_width(char: str) -> int:
    """A guess: the page cannot measure its fonts."""
    if category(char) == "Mn":
        return 0
    return 17 if east_asian_width(char) in "WF" else 10


def _width(node: Node) -> int:
    form = sum(map(_char_width, printable(node.form)))
    return max(form, 8 * len(node.upos), 6 * len(node.label) + 14) + 16


def _runs_right_to_left(figure: Figure) -> bool:
    directions = Counter(bidirectional(char) for node in figure for char in node.form)
    return directions["R"] + directions["AL"] > directions["L"]


def _levels(figure: Figure) -> dict[int, int]:
    """Short arcs lie low, and each arc lies above those under it."""
    heads = {index: node.head - 1 for index, node in enumerate(figure) if node.head}
    heights = [0] * len(figure)  # of the gap after each word
    levels = {}
    for index in sorted(heads, key=lambda index: abs(heads[index] - index)):
        left, right = sorted((index, heads[index]))
        reach = min(right, left + 500)
        levels[index] = min(max(heights[left:reach], default=0) + 1, HIGHEST)
        heights[left:reach] = [levels[index]] * (reach - left)
    return levels


def diagram(figure: Figure) -> str:
    widths = list(map(_width, figure))
    total = sum(widths)
    centres = [end - width // 2 for end, width in zip(accumulate(widths), widths, strict=True)]
    if _runs_right_to_left(figure):
        centres = [total - centre for centre in centres]
    levels = _levels(figure)
    base = 0
    if any(node.head is not None for node in figure):
        base = STEP * (max(levels.values(), default=0) + 1) + 6
    arcs, words = [], []
    for index, (node, x) in enumerate(zip(figure, centres, strict=True)):
        label = ""
        if node.head is not None:
            if node.head:
                top, start = base - STEP * levels[index], centres[node.head - 1]
                turn = 6 if start < x else -6
                path = f"M{start + turn} {base}V{top + 6}q0 -6 {turn} -6H{x - turn}q{turn} 0 {turn} 6V{base}"
            else:
                top, start = 10, x
                path = f"M{x} {top}V{base}"
            arcs.append(f'<path class="{node.mark}" d="{path}m-3 -5l3 5l3 -5"/>')
            label = f'<text class="label" x="{(start + x) // 2}" y="{top + 3}">{_text(node.label)}</text>'
        words.append(
            f'<g class="{node.mark}"><title>{_text(f"{node.mark} {node.details} {node.note}".strip())}</title>{label}'
            f'<text class="form" x="{x}" y="{base + 18}">{_text(node.form)}</text>'
            f'<text class="tag" x="{x}" y="{base + 35}">{_text(node.upos.strip("_"))}</text></g>'
        )
    return f'<svg width="{total}" height="{base + 42}" role="img">{"".join(arcs + words)}</svg>'


def card_html(one: Card, rules: list[str]) -> str:
    numbers = " ".join(str(rules.index(rule)) for rule in one.rules if rule in rules)
    panels = "".join(
        f'<h3>{_text(panel.title)}</h3><div class="figures">{"".join(map(diagram, panel.figures))}</div>'
        for panel in one.panels
    )
    heading = f"<h2>{_text(one.name)} <small>{_text(', '.join(one.rules))}</small></h2>"
    return f'<section class="card" data-rules="{numbers}">{heading}{panels}</section>'


def fragment(cards: Iterable[Card]) -> str:
    return f'<style>{STYLE}</style><div class="treetransform">{"".join(card_html(one, []) for one in cards)}</div>'


def notebook(sentence: Sentence) -> str:
    return fragment([card(sentence)])


def trees_page(title: str, cards: Iterable[Card], limit: int) -> str:
    """Draws the first `limit` cards, and counts them all."""
    shown: list[Card] = []
    counts: Counter[str] = Counter()
    total = 0
    for total, one in enumerate(cards, 1):
        counts.update(one.rules)
        if total <= limit:
            shown.append(one)
    rules = list(counts)
    summary = f"{total:,} sentences"
    if rules:
        summary += " changed"
    if total > limit:
        summary += f"; the first {limit:,} are drawn"
    body = f"<p>{summary}.</p>"
    if rules:
        rows = "".join(f'<tr><td>{_text(rule)}</td><td class="number">{counts[rule]:,}</td></tr>' for rule in rules)
        body += f'<table><tr><th>rule</th><th class="number">sentences</th></tr>{rows}</table>'
    return page_of_cards(title, body, shown, "Rule", rules, MARKS)


def page_of_cards(title: str, top: str, cards: list[Card], menu: str, choices: list[str], marks: Iterable[str]) -> str:
    """`top` is HTML. A menu shows only the cards that list one of the `choices`."""
    if choices:
        items = "".join(f'<option value="{number}">{_text(choice)}</option>' for number, choice in enumerate(choices))
        legend = " ".join(f'<span class="{mark}">{mark}</span>' for mark in marks)
        top += f'<nav><label>{menu}: <select><option value="">all</option>{items}</select></label> {legend}</nav>'
    return page(title, top + "".join(card_html(one, choices) for one in cards), _FILTER if choices else "")
