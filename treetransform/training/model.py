"""Model folders: one or more views, each a fitted rule set with the parser that was trained on it."""

import json
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from ..errors import DataError, TreetransformError, UsageError
from ..parsers import ParserLike, absolute_name, load_parser, model_file
from ..parsers.base import Parser
from ..parsers.command import Command
from ..parsers.registry import TRAINERS
from ..parsers.trainer import Trainer
from ..pipeline.view import VIEW_FILE, View, is_trained_on, view_around
from ..rulefiles.fitted_folder import fitted_files
from ..rulefiles.load import load_ruleset
from ..rulefiles.ruleset import RuleSet
from ..rulefiles.save import save_ruleset
from ..ruletypes.training_data import FitReport
from ..treebank.files import PathLike, files_in, writing_folder
from .builder import MODEL, TrainedView

FORMAT = 1
MODEL_FILE = "model.json"
TUNING_FILE = "tuning.csv"
PLAIN_FOLDER = "plain"


class Manifest(Struct, omit_defaults=True):
    format: int
    views: int
    parser: str
    trained: bool  # whether each view holds its parser's model
    options: str = ""
    tagger: str = ""
    chooser: bool = False
    files: list[str] = []  # all else that was written, so that --force can tell it from the user's files


class TrainedChooser(NamedTuple):
    ruleset: RuleSet  # with no rules, and with the chooser among its settings
    report: FitReport
    plain: TrainedView


class TrainedModel(NamedTuple):
    """What goes into a folder."""

    views: list[TrainedView]
    trainer: Trainer
    tagger: Trainer | None
    tagger_model: Path | None  # unless the tagger was given finished
    chooser: TrainedChooser | None = None


class Model(NamedTuple):
    """What comes out of one."""

    views: list[View]
    tagger: Parser | None
    plain: View | None  # if there is a chooser, which is among its settings


def _view_folder(folder: Path, number: int) -> Path:
    return folder / f"view-{number}"


def _tagger_path(folder: Path, trainer: str) -> Path:
    return folder / f"tagger.{trainer}"


def save_model(
    model: TrainedModel, output: PathLike, inputs: Iterable[PathLike] = (), extras: Mapping[str, str] | None = None
) -> None:
    """It takes the place of any model that is there. `extras` are further texts, by file name."""
    trainer = model.trainer
    parser = absolute_name(trainer.name)
    tagger = absolute_name(model.tagger.name) if model.tagger else ""
    with writing_folder(output, inputs, _model_files) as folder:
        for number, view in enumerate(model.views, 1):
            shutil.copytree(view.rules.folder, _view_folder(folder, number))
            _write_parser(view, _view_folder(folder, number))
        if model.chooser:
            save_ruleset(model.chooser.ruleset, folder / PLAIN_FOLDER, model.chooser.report)
            _write_parser(model.chooser.plain, folder / PLAIN_FOLDER)
        if model.tagger_model:
            copy = shutil.copytree if model.tagger_model.is_dir() else shutil.copyfile
            copy(model.tagger_model, _tagger_path(folder, tagger))
        for name, text in (extras or {}).items():
            (folder / name).write_bytes(text.encode())
        files = [file.relative_to(folder).as_posix() for file in files_in(folder)]
        manifest = Manifest(
            FORMAT, len(model.views), parser, trainer.trains, trainer.options, tagger, bool(model.chooser), files
        )
        (folder / MODEL_FILE).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")


def _write_parser(view: TrainedView, folder: Path) -> None:
    if view.trainer.trains:
        shutil.copytree(view.model.parent, folder, dirs_exist_ok=True)
        ruleset = view.rules.ruleset
        record = {"rules_digest": ruleset.digest, "retrain": ruleset.settings.retrain}
        (folder / VIEW_FILE).write_text(json.dumps(record) + "\n", encoding="utf-8")


def _model_files(folder: Path) -> list[Path]:
    """What an earlier run wrote there. Whatever its manifest says, nothing outside the folder is listed."""
    try:
        manifest = _read_manifest(folder)
    except TreetransformError:
        return []
    listed = {folder / name for name in manifest.files} or _unlisted_files(folder, manifest)
    return [file for file in files_in(folder) if file in listed]


def _unlisted_files(folder: Path, manifest: Manifest) -> set[Path]:
    """Release 0.1.0 wrote no list, so its files are known by their names alone."""
    found = {folder / TUNING_FILE}
    if manifest.tagger in TRAINERS:
        found.add(_tagger_path(folder, manifest.tagger))
    for view in folder.glob("view-*"):
        found.update(fitted_files(view))
        if (view / VIEW_FILE).is_file():
            found.update([view / VIEW_FILE, view / MODEL, *files_in(view / MODEL)])
            if manifest.parser not in TRAINERS:  # A command may add an ending to {model}.
                found.update(view.glob(f"{MODEL}.*"))
    return found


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


def _trusted(recorded: str, option: str, folder: Path, models: Iterable[Path]) -> str:
    """A folder is data. What it says to run, or to import as a spaCy package, runs only if the user says so too."""
    if recorded not in TRAINERS and model_file(recorded) is None:
        raise UsageError(f"{folder} was made with {option} {recorded!r}. To run that, give it again with {option}.")
    if recorded in TRAINERS:
        trainer = TRAINERS[recorded]("tag" if option == "--tagger" else "parse", "", None)
        for model in models:
            if fetched := trainer.fetches(model):
                raise UsageError(f"{folder} needs {fetched}, from outside it. To load that, give {option} {recorded}.")
    return recorded


def open_model(
    folder: Path, parser: ParserLike | None = None, tagger: ParserLike | None = None, timeout: float | None = None
) -> Model:
    manifest = _read_manifest(folder)
    models = (_view_folder(folder, number) / MODEL for number in range(1, manifest.views + 1))
    parser = parser or _trusted(manifest.parser, "--parser", folder, models)
    if manifest.tagger and not tagger:
        tagger = _trusted(manifest.tagger, "--tagger", folder, [_tagger_path(folder, manifest.tagger)])
    finished = None if manifest.trained else load_parser(parser, timeout)  # once for all the views

    def open_view(place: Path) -> View:
        ruleset = load_ruleset([place])
        if finished:
            return view_around(ruleset, finished)
        is_trained_on(ruleset, place / VIEW_FILE)  # It refuses rules that the parser cannot work with.
        return View(ruleset, _load_trained(parser, place, timeout), trained=True)

    return Model(
        views=[open_view(_view_folder(folder, number)) for number in range(1, manifest.views + 1)],
        tagger=_load_tagger(tagger, folder, timeout) if tagger else None,
        plain=open_view(folder / PLAIN_FOLDER) if manifest.chooser else None,
    )


def _load_trained(parser: ParserLike, view: Path, timeout: float | None) -> Parser:
    if isinstance(parser, str) and parser in TRAINERS:
        return TRAINERS[parser]("parse", "", timeout).load(view / MODEL)
    if isinstance(parser, str) and "{model}" in parser:
        return load_parser(Command(parser, view / MODEL), timeout)
    raise UsageError(f"{view.parent} holds its own parser. A command that runs it names it as {{model}}.")


def _load_tagger(tagger: ParserLike, folder: Path, timeout: float | None) -> Parser:
    if isinstance(tagger, str) and tagger in TRAINERS:
        return TRAINERS[tagger]("tag", "", timeout).load(_tagger_path(folder, tagger))
    return load_parser(tagger, timeout)
