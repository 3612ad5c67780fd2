"""Every command takes -q."""

import pytest
from helpers import cli, trees, write

from treetransform.cli import COMMANDS


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_offers_it(name):
    assert "-q, --quiet" in cli(name, "--help").out


def test_it_silences_remarks_and_keeps_results():
    write("in", trees("go/VERB/0:root"))
    assert "change no sentence" in cli("show", "in", "-r", "speech/no-punct").err
    assert cli("show", "in", "-r", "speech/no-punct", "-q").err == ""
    assert cli("find", "in", "-q").out == trees("go/VERB/0:root")
