"""Model folders: one or more views, each a fitted rule set with the parser that was trained on it."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from ..errors import DataError, UsageError
from ..parsers import load_parser
from ..parsers.base import Parser
from ..pipeline.view import VIEW_FILE, View, check_trained_on, make_view
from ..rulefiles.load import load_ruleset
from ..rulefiles.ruleset import RuleSet
from ..treebank.files import writing_folder
from .corpus import Corpus
from .workshop import UDPIPE, Recipe, Trained, Workshop

FORMAT = 1
MODEL_FILE = "model.json"
TAGGER = "tagger.udpipe"


class Manifest(Struct, omit_defaults=True):
    format: int
    views: int
    parser: str
    trained: bool  # whether each view holds its parser's model
    options: str = ""
    tagger: str = ""


class Model(NamedTuple):
    views: list[View]
    tagger: Parser | None


def train(
    rulesets: Sequence[RuleSet], corpus: Corpus, recipe: Recipe, tagger: str | None, workshop: Workshop, output: Path,
    inputs: Sequence[Path] = (), extras: dict[str, str] | None = None,
) -> None:  # fmt: skip
    """Each view after the first also has its sentences in another order, which helps a vote."""
    corpus, loaded = workshop.with_tags(corpus, tagger)
    views = workshop.each(lambda seed: workshop.trained(rulesets[seed], corpus, recipe, seed), range(len(rulesets)))
    with writing_folder(output, [*inputs, *(file for ruleset in rulesets for file in ruleset.files)]) as folder:
        for number, view in enumerate(views, 1):
            _write_view(view, folder / f"view-{number}")
        if loaded and tagger == UDPIPE:
            shutil.copyfile(loaded.files[0], folder / TAGGER)
        parser = recipe.parser if recipe.trains else _anchored(recipe.parser)
        manifest = Manifest(FORMAT, len(views), parser, recipe.trains, recipe.options, _anchored(tagger or ""))
        (folder / MODEL_FILE).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")
        for name, text in (extras or {}).items():
            (folder / name).write_text(text, encoding="utf-8")


def _anchored(parser: str) -> str:
    return f"udpipe:{Path(parser[7:]).expanduser().resolve()}" if parser.startswith("udpipe:") else parser


def _write_view(view: Trained, folder: Path) -> None:
    shutil.copytree(view.fitted, folder)
    if view.model:
        shutil.copytree(view.model, folder, dirs_exist_ok=True)
        record = {"rules_digest": view.ruleset.digest, "retrain": view.ruleset.settings.retrain}
        (folder / VIEW_FILE).write_text(json.dumps(record) + "\n", encoding="utf-8")


def _read_manifest(folder: Path) -> Manifest:
    try:
        data: Any = json.loads((folder / MODEL_FILE).read_bytes())
        if data["format"] != FORMAT:
            raise DataError(
                f"{folder} has format {data['format']}; this version reads {FORMAT}. Upgrade treetransform."
            )
        manifest = msgspec.convert(data, Manifest)
    except (FileNotFoundError, NotADirectoryError):
        raise UsageError(f"{folder} is no model folder: it has no {MODEL_FILE}. Make one with train or tune.") from None
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise DataError(f"{folder / MODEL_FILE} is damaged: {error}") from None
    if manifest.views < 1:
        raise DataError(f"{folder / MODEL_FILE} is damaged: it lists no views.")
    return manifest


def _trusted(recorded: str, given: str | None, option: str, folder: Path) -> str:
    """A folder is data. What it says to run, or to import as a spaCy package, runs only if the user says so too."""
    if not given and recorded != UDPIPE and not recorded.startswith("udpipe:"):
        raise UsageError(f"{folder} was made with {option} {recorded!r}. To run that, give it again with {option}.")
    return given or recorded


def open_model(
    folder: Path, parser: str | None = None, tagger: str | None = None, timeout: float | None = None
) -> Model:
    manifest = _read_manifest(folder)
    recipe = Recipe(_trusted(manifest.parser, parser, "--parser", folder), timeout=timeout)
    if manifest.trained and recipe.parser != UDPIPE and "{model}" not in recipe.parser:
        raise UsageError(f"{folder} holds its own parser. A command that runs it names it as {{model}}.")
    views = []
    for number in range(1, manifest.views + 1):
        place = folder / f"view-{number}"
        ruleset = load_ruleset([place])
        if manifest.trained:
            check_trained_on(ruleset, place / VIEW_FILE)
        views.append(
            View(ruleset, recipe.load(place)) if manifest.trained else make_view(ruleset, recipe.parser, True, timeout)
        )
    if tagger or manifest.tagger:
        tagger = _trusted(manifest.tagger, tagger, "--tagger", folder)
    return Model(
        views,
        load_parser(f"udpipe:{folder / TAGGER}" if tagger == UDPIPE else tagger, timeout) if tagger else None,
    )
