"""The frame and style of every HTML page. A page loads nothing from anywhere."""

from html import escape

from ..printable import printable

# Every selector starts at the wrapper, so that a notebook's own style is left alone.
STYLE = """
.treetransform { font: 15px/1.4 system-ui, sans-serif; color: #1c2530; background: #fff; padding: 4px 20px }
.treetransform { --mark: #1c2530; --line: #7b8794 }
.treetransform h1 { font-size: 22px }
.treetransform h2 { font-size: 15px; margin: 10px 0 4px }
.treetransform h3, .treetransform small { font-size: 12px; font-weight: normal; color: #5f6b78; margin: 0 }
.treetransform table { border-collapse: collapse; margin: 10px 0 }
.treetransform th, .treetransform td { padding: 2px 14px 2px 0; text-align: left; border-bottom: 1px solid #e3e7eb }
.treetransform .number { text-align: right; font-variant-numeric: tabular-nums }
.treetransform nav { position: sticky; top: 0; z-index: 1; background: #fff; padding: 8px 0 }
.treetransform nav span { color: var(--mark); margin-left: 12px; font-weight: 600 }
.treetransform .card { border-top: 1px solid #d5dbe1; padding-bottom: 8px }
.treetransform .figures { display: flex; flex-wrap: wrap; align-items: flex-end; gap: 4px 48px; overflow-x: auto }
.treetransform .figures svg { flex: none; max-width: none }
.treetransform .figures path { fill: none; stroke: var(--line) }
.treetransform .figures text { text-anchor: middle; fill: var(--mark); unicode-bidi: plaintext }
.treetransform .form { font-size: 16px }
.treetransform .tag { font-size: 11px; opacity: .7 }
.treetransform .label { font-size: 11px; paint-order: stroke; stroke: #fff; stroke-width: 5px }
.treetransform .removed, .treetransform .matched { --mark: #c62828; --line: #c62828 }
.treetransform .removed .form, .treetransform span.removed { text-decoration: line-through }
.treetransform .folded { --mark: #8e24aa; --line: #8e24aa }
.treetransform .folded .form, .treetransform span.folded { text-decoration: underline }
.treetransform .inserted { --mark: #00838f; --line: #00838f; font-weight: 600 }
.treetransform .substituted { --mark: #1b7f3b; font-style: italic }
.treetransform .added { --mark: #00796b; --line: #00796b; font-weight: 600 }
.treetransform .moved { --mark: #1565c0; --line: #1565c0; font-weight: 600 }
.treetransform .relabelled { --mark: #a85d00; --line: #a85d00 }
.treetransform .plot svg { max-width: 100%; height: auto }
"""


def page(title: str, body: str, script: str = "") -> str:
    title = escape(printable(title))
    if script:
        body += f"<script>{script}</script>"
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<title>{title}</title><style>{STYLE}</style><body class="treetransform"><h1>{title}</h1>{body}'
        "</body></html>\n"
    )
