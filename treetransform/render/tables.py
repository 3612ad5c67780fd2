"""Reports as tables, and tables as terminal text, HTML, CSV and LaTeX. A table's first row is its heading."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from html import escape
from itertools import chain
from typing import Any

from ..printable import printable

Table = list[list[Any]]
Report = dict[str, Any]

_NUMBER = re.compile(r"[-+][0-9]+(\.[0-9]+)?")
_LATEX = str.maketrans(
    {
        **{char: "\\" + char for char in "&%$#_{}"},
        # The \\ that ends the row before would take these for its options.
        **{char: "{" + char + "}" for char in "[]*"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        '"': r"\texttt{\char34}",
    }
)


def cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}"
    if isinstance(value, int):
        return f"{value:,}"
    return printable(str(value))


def is_numeric(table: Table, column: int) -> bool:
    return any(isinstance(row[column], int | float) for row in table[1:])


def as_text(table: Table) -> str:
    columns = []
    for index, values in enumerate(zip(*table, strict=True)):
        texts = list(map(cell, values))
        width = max(map(len, texts))
        justify = str.rjust if is_numeric(table, index) else str.ljust
        columns.append([justify(text, width) for text in texts])
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))


def as_html(table: Table) -> str:
    kinds = [' class="number"' if is_numeric(table, column) else "" for column in range(len(table[0]))]
    rows = []
    for index, row in enumerate(table):
        tag = "th" if index == 0 else "td"
        cells = [f"<{tag}{kind}>{escape(cell(value))}</{tag}>" for kind, value in zip(kinds, row, strict=True)]
        rows.append(f"<tr>{''.join(cells)}</tr>")
    return f"<table>{''.join(rows)}</table>"


def _spreadsheet_cell(value: object) -> object:
    """After an apostrophe, a spreadsheet does not take text for a formula."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    if text.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(text):
        return f"'{text}"
    return text


def as_csv(table: Table) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_spreadsheet_cell, row) for row in table)
    return text.getvalue()


def _latex_cell(value: object) -> str:
    text = cell(value).translate(_LATEX)
    return re.sub("-(?=-)", "-{}", text)  # Two hyphens would become a dash.


def as_latex(table: Table) -> str:
    heading, *rows = (" & ".join(map(_latex_cell, row)) + r" \\" for row in table)
    layout = "".join("r" if is_numeric(table, column) else "l" for column in range(len(table[0])))
    lines = [rf"\begin{{tabular}}{{{layout}}}", r"\hline", heading, r"\hline", *rows, r"\hline", r"\end{tabular}"]
    return "\n".join(lines) + "\n"


def interval(row: Report) -> str:
    return "{:+.2f} to {:+.2f}".format(*row["interval"]) if "interval" in row else ""


# How much of the scored data is in the training data too.
_SEEN = {"seen_sentences_percent": "% sentences seen", "seen_words_percent": "% words seen"}


def results_table(report: Mapping[str, Any]) -> Table:
    copied = ["test", "system", "scored", "UAS", "LAS", "CLAS"]
    table: Table = [[*copied, "LAS gain", "95% interval", "% fewer errors", *_SEEN.values()]]
    for row in report["results"]:
        gain = [row.get("difference", ""), interval(row), row.get("error_reduction", "")]
        table.append([*(row[key] for key in copied), *gain, *(row.get(key, "") for key in _SEEN)])
    return table


def tuning_table(trials: Iterable[Mapping[str, Any]]) -> Table:
    table: Table = [["rules", "held-out LAS", "gain", "seconds", "chosen", *_SEEN.values()]]
    for row in trials:
        chosen = "yes" if row["chosen"] else ""
        table.append([row["rules"], row["LAS"], row["gain"], row["seconds"], chosen, *(row[key] for key in _SEEN)])
    return table


def _fit_figures(line: Report) -> str:
    if line.get("of") == 0:
        return "no cases"
    figures = []
    for key, value in line.items():
        if key not in ("rule", "measure"):
            unit = "%" if isinstance(value, float) else ""
            figures.append(f"{key.replace('_', ' ')} {cell(value)}{unit}")
    return ", ".join(figures)


def fit_table(report: list[Report]) -> str:
    if not report:
        return "These rules have nothing to learn; the folder holds them as they are."
    rows = [[line["rule"], line["measure"], _fit_figures(line)] for line in report]
    return as_text([["rule", "measure", "result"], *rows])


def score_tables(scores: Report) -> str:
    metrics = ["UAS", "LAS", "CLAS", "LAS_subtypes", "words"]
    against = scores.get("against")
    table: Table = [["", *metrics], ["system", *(scores[key] for key in metrics)]]
    if against:
        table.append(["baseline", *(against[key] for key in metrics)])
    parts = [as_text(table)]
    if against:
        parts.append(
            f"LAS difference {against['difference']:+.2f}, 95% interval {interval(against)}; "
            f"error reduction {against['error_reduction']:.2f}%\n({against['signature']})"
        )
    for by, groups in scores.get("by", {}).items():
        columns = next(iter(groups.values()))
        rows = [[name, *row.values()] for name, row in groups.items()]
        parts.append(as_text([[by, *columns], *rows]))
    return "\n\n".join(parts)


def stats_table(report: dict[str, Report]) -> Table:
    table: Table = [["", *report]]
    for key in max(report.values(), key=len):  # The first treebank has no unseen forms.
        values = [figures.get(key, "") for figures in report.values()]
        name = key.replace("_percent", ", %").replace("_", " ")
        if not isinstance(values[0], dict):
            table.append([name, *values])
            continue
        table.append([name, *("" for _ in values)])
        for part in dict.fromkeys(chain.from_iterable(values)):
            table.append([f"  {part}", *(shares.get(part, "") for shares in values)])
    return table


def groups_table(groups: list[Report], by: list[str], files: list[str]) -> Table:
    """The counts of `find --by`. Several files get a column each."""
    apart = files if len(files) > 1 else []
    table: Table = [[*by, *apart, "count"]]
    for group in groups:
        table.append([*(group[field] for field in by), *(group["files"][name] for name in apart), group["count"]])
    return table


def check_text(report: Report) -> str:
    kind = "trees" if report["has_trees"] else "unparsed sentences"
    lines = [
        *map(printable, report["problems"]),
        f"{report['sentences']:,} {kind}, {report['malformed']:,} malformed",
    ]
    if "round_trip" in report:
        lines.append(f"round trip through the rules: {printable(report['round_trip'])}")
    if report.get("inverses"):
        heading = ["inverse of", "arcs changed", "brought back", "%", "others spoiled"]
        rows = [list(row.values()) for row in report["inverses"]]
        lines += ["", as_text([heading, *rows])]
    if report["inconsistent"]:
        heading = ["annotated in different ways", "labels, with the first sentence of each"]
        rows = [[row["construction"], _labels_seen(row["labels"])] for row in report["inconsistent"]]
        lines += ["", as_text([heading, *rows])]
    return "\n".join(lines)


def _labels_seen(labels: dict[str, Report]) -> str:
    return "; ".join(f"{label} x{seen['count']} ({seen['first']})" for label, seen in labels.items())
