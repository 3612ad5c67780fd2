"""The page of an experiment: its table, and plots of the gains and of where they lie."""

import io
from html import escape
from typing import Any

from .page import page
from .tables import Report, as_html, results_table

TITLES = {"length": "sentence length", "arc": "arc length", "upos": "part of speech", "deprel": "label"}
MOST_GROUPS = 14


def _svg(figure: Any) -> str:
    text = io.StringIO()
    figure.savefig(text, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
    document = text.getvalue()
    start = document.index("<svg")  # What comes before is the prologue of a file.
    return f'<div class="plot">{document[start:]}</div>'


def _plots(rows: list[Report]) -> str:
    from matplotlib.figure import Figure

    plain, *others = rows
    gains = Figure((9, 0.9 + 0.35 * len(others)), layout="constrained")
    axes = gains.subplots()
    for place, row in enumerate(others):
        axes.plot(row["interval"], [place, place], color="#1565c0")
        axes.plot(row["difference"], place, "o", color="#1565c0")
    axes.set_yticks(range(len(others)), [row["system"][-60:] for row in others])
    axes.set_ylim(len(others) - 0.5, -0.5)
    axes.axvline(0, color="grey", linewidth=0.8)
    axes.set_xlabel("LAS gain over the plain parser, with its 95% interval")
    details = Figure((11, 7), layout="constrained")
    for axes, (key, title) in zip(details.subplots(2, 2).flat, TITLES.items(), strict=True):
        groups = list(plain["by"][key])[:MOST_GROUPS]
        for shift, row, colour in ((-0.2, plain, "#9aa5b1"), (0.2, others[-1], "#1565c0")):
            heights = [row["by"][key][group]["LAS"] for group in groups]
            axes.bar(
                [place + shift for place in range(len(groups))],
                heights,
                0.4,
                color=colour,
                label=row["system"][-60:],
            )
        axes.set_xticks(range(len(groups)), groups, rotation=45, ha="right")
        axes.set(title=f"LAS by {title}", ylim=(0, 100))
    details.legend(*axes.get_legend_handles_labels(), loc="outside upper center", ncols=2)
    return _svg(gains) + _svg(details)


def report_page(report: Report) -> str:
    import matplotlib

    settings = ", ".join(
        f"{key}: {report[key]}" for key in ("train", "parser", "options", "tagger", "repeats", "version") if report[key]
    )
    body = (
        f"<p>{escape(settings)}</p>{as_html(results_table(report))}"
        "<p>Blind scores are on the untouched test file, and no rule saw its trees. A gain whose interval "
        "includes 0 may be chance. A gold-transformed test file is an easier file: its scores are no gain.</p>"
        "<p>A test sentence is seen if the training data has one with the same forms. The scores are too high "
        "if such sentences hold many of the words.</p>"
    )
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "treetransform", "text.parse_math": False}):
        for test in dict.fromkeys(row["test"] for row in report["results"]):
            body += f"<h2>{escape(test)}</h2>"
            body += _plots([row for row in report["results"] if row["test"] == test and "by" in row])
    return page("Experiment", body)
