"""Arc diagrams as SVG, and the self-contained page that holds them."""

from collections import Counter
from collections.abc import Iterable
from html import escape
from itertools import accumulate
from unicodedata import bidirectional, category, east_asian_width

from ..treebank.sentence import Sentence
from .figures import MARKS, Card, Figure, card
from .page import STYLE, page
from .text import printable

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


def _width(form: str) -> int:
    """A guess: the page cannot measure its fonts."""
    return sum(0 if category(char) == "Mn" else 17 if east_asian_width(char) in "WF" else 10 for char in form)


def _levels(figure: Figure) -> dict[int, int]:
    """Short arcs lie low, and each arc lies above those under it."""
    spans = {index: sorted((index, node.head - 1)) for index, node in enumerate(figure) if node.head}
    heights = [0] * len(figure)  # of the gap after each word
    levels = {}
    for index, (left, right) in sorted(spans.items(), key=lambda item: item[1][1] - item[1][0]):
        reach = min(right, left + 500)
        levels[index] = min(max(heights[left:reach], default=0) + 1, HIGHEST)
        heights[left:reach] = [levels[index]] * (reach - left)
    return levels


def diagram(figure: Figure) -> str:
    widths = [max(_width(printable(node.form)), 8 * len(node.upos), 6 * len(node.label) + 14) + 16 for node in figure]
    total = sum(widths)
    centres = [end - width // 2 for end, width in zip(accumulate(widths), widths, strict=True)]
    directions = Counter(bidirectional(char) for node in figure for char in node.form)
    if directions["R"] + directions["AL"] > directions["L"]:
        centres = [total - centre for centre in centres]
    levels = _levels(figure)
    base = STEP * (max(levels.values(), default=0) + 1) + 6 if any(n.head is not None for n in figure) else 0
    arcs, words = [], []
    for index, (node, x) in enumerate(zip(figure, centres, strict=True)):
        label = ""
        if node.head is not None:
            top = base - STEP * levels[index] if node.head else 10
            start = centres[node.head - 1] if node.head else x
            turn = 6 if start < x else -6
            path = (
                f"M{start + turn} {base}V{top + 6}q0 -6 {turn} -6H{x - turn}q{turn} 0 {turn} 6V{base}"
                if node.head
                else f"M{x} {top}V{base}"
            )
            arcs.append(f'<path class="{node.mark}" d="{path}m-3 -5l3 5l3 -5"/>')
            label = f'<text class="label" x="{(start + x) // 2}" y="{top + 3}">{_text(node.label)}</text>'
        words.append(
            f'<g class="{node.mark}"><title>{_text(f"{node.mark} {node.details}".strip())}</title>{label}'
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
        shown += [one] if total <= limit else []
    rules = list(counts)
    body = f"<p>{total:,} sentences{' changed' * bool(rules)}"
    body += f"; the first {limit:,} are drawn.</p>" if total > limit else ".</p>"
    if rules:
        rows = "".join(f'<tr><td>{_text(rule)}</td><td class="number">{counts[rule]:,}</td></tr>' for rule in rules)
        choices = "".join(f'<option value="{number}">{_text(rule)}</option>' for number, rule in enumerate(rules))
        legend = " ".join(f'<span class="{mark}">{mark}</span>' for mark in MARKS)
        body += f'<table><tr><th>rule</th><th class="number">sentences</th></tr>{rows}</table>'
        body += f'<nav><label>Rule: <select><option value="">all</option>{choices}</select></label> {legend}</nav>'
    return page(title, body + "".join(card_html(one, rules) for one in shown), _FILTER if rules else "")
