"""What `--parser stanza` checks before it needs Stanza."""

from pathlib import Path

import pytest
from helpers import EXAMPLES, REFERENCE, cli, write

from treetransform.errors import DataError, UsageError
from treetransform.parsers import absolute_name, load_parser
from treetransform.parsers.stanza_options import StanzaOptions, read_options


def test_options_are_read_with_or_without_spaces():
    given = " size = large; steps=5;encoder=some/name;finetune=yes;"
    assert read_options(given) == StanzaOptions(size="large", steps=5, encoder="some/name", finetune=True)


def test_an_encoder_in_a_folder_is_found_from_anywhere():
    Path("encoder").mkdir()
    assert read_options("encoder=encoder").encoder == str(Path.cwd() / "encoder")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("step=5", "Did you mean 'steps'?"),
        ("size=smal", "Did you mean 'small'?"),
        ("steps", "needs a value"),
        ("steps=0", "a whole number from 1 up"),
        ("steps=5,seed=1", "Put ';' between options"),
        ("finetune=1", "needs an encoder"),
        ("encoder=name;finetune=maybe", "0 or 1"),
        ("encoder=./absent", "a folder that exists"),
    ],
)
def test_wrong_options_are_refused(options, message):
    arguments = ["-r", REFERENCE, "--parser", "stanza", "--options", options, "-o", "model"]
    assert message in cli("train", EXAMPLES / "train.conllu", *arguments, status=2).err


@pytest.mark.parametrize("name", ["stanza:model", "stanza:model/view-1", "stanza:absent/model"])
def test_a_wrong_folder_is_not_taken_for_a_language(name):
    Path("model/view-1").mkdir(parents=True)
    with pytest.raises(UsageError, match="FOLDER/view-1/model"):
        load_parser(name)


def test_only_a_folder_gets_an_absolute_name():
    assert absolute_name("stanza:zh-hans") == "stanza:zh-hans"
    assert absolute_name("stanza:a/b") == f"stanza:{Path('a/b').resolve()}"


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("{", "damaged"),
        ('{"format": 1, "options": {"size": "vast"}, "lemmas": {}}', "damaged"),
        ('{"format": 2, "options": {}, "lemmas": {}}', "Upgrade"),
    ],
)
def test_a_damaged_record_is_reported(record, message):
    Path("model").mkdir()
    write("model/stanza.json", record)
    with pytest.raises(DataError, match=message):
        load_parser("stanza:model")
