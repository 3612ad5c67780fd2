"""Logs and folders as released versions wrote them. Never write these files again: add a folder for a new format."""

import json

import msgspec
import pytest
from helpers import CHAIN, ROOT, cli, read, unstamped

from treetransform.edits.carry import Restore
from treetransform.edits.log import Header, Record
from treetransform.patterns.values import Computed
from treetransform.rulefiles.ruleset import RuleFile
from treetransform.ruletypes.base import BUILT_IN, rule_type
from treetransform.ruletypes.collapse import CollapseRestore, Expression

pytestmark = pytest.mark.parametrize("folder", sorted((ROOT / "tests/formats").iterdir()), ids=lambda path: path.name)


@pytest.mark.parametrize("way", ["training", "blind", "oracle"])
def test_a_log_restores_exactly(folder, way):
    assert cli("restore", folder / f"{way}.conllu").out == read(folder / "input.conllu")


@pytest.mark.parametrize("way", ["blind", "oracle"])
def test_a_log_merges_as_it_did(folder, way):
    merged = cli("restore", folder / f"{way}-parsed.conllu", "--log", folder / f"{way}.conllu.log.jsonl").out
    assert merged == read(folder / f"{way}-merged.conllu")


@pytest.mark.parametrize(("way", "flags"), [("training", []), ("blind", ["--blind"])])
def test_a_fitted_folder_transforms_as_it_did(folder, way, flags):
    cli("apply", folder / "input.conllu", "-r", folder / "model/view-1", "-o", "out", *flags)
    assert unstamped(read("out")) == unstamped(read(folder / f"{way}.conllu"))


def test_a_model_folder_parses_as_it_did(folder):
    parser = f"test -s {{model}} && {CHAIN}"
    assert cli("run", folder / "input.conllu", "--model", folder / "model", "--parser", parser).out == read(
        folder / "run.conllu"
    )


def test_a_chooser_picks_as_it_did(folder):
    for chooser in folder.glob("chooser"):  # The first release had none.
        assert cli("run", folder / "input.conllu", "-r", chooser, "--parser", CHAIN).out == read(
            folder / "chosen.conllu"
        )


def defaults():
    kinds = [*map(rule_type, BUILT_IN), RuleFile, Computed, Expression, CollapseRestore, Restore, Header, Record]
    return {
        f"{kind.__name__}.{field.encode_name}": msgspec.to_builtins(
            field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        )
        for kind in kinds
        for field in msgspec.structs.fields(kind)
        if not field.required
    }


def test_the_defaults_that_the_files_leave_out_are_unchanged(folder):
    released = json.loads(read(folder / "defaults.json"))
    released["Collapse.into"] = "head"  # The same default, by the name that tells it from an explicit `prev`.
    assert released.items() <= json.loads(json.dumps(defaults())).items()
