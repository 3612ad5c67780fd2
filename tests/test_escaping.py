"""Users' text stays text in terminals, spreadsheets and LaTeX."""

import contextlib
import csv
import os
import subprocess
from pathlib import Path

import pytest
from helpers import CASES, PROGRAM, cli, read, trees, write

from treetransform.render.tables import as_csv, as_latex

ESC = Path(__file__).parent / "faults/esc.yaml"
CLEAN = CASES / "clean.conllu"


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["apply", CLEAN, "-r", ESC, "-o", "out"], 0),
        (["rules", "list", ESC], 0),
        (["rules", "show", ESC], 0),
        (["rules", "test", ESC], 1),
        (["show", CLEAN, "-r", ESC, "--steps"], 0),
        (["check", CLEAN, "-r", ESC], 0),
        (["lm", CLEAN, "--\x1b[31m"], 2),
    ],
)
def test_escape_codes_are_shown_and_not_sent(arguments, status):
    said = "".join(cli(*arguments, status=status))
    assert "\x1b" not in said
    assert "\\x1b[31m" in said or arguments[0] == "check"


def test_json_escapes_every_control_character_and_no_letter():
    write("rules.yaml", 'description: "ž\\x9b\\x7f\\u202e\\n"\nrules: []')
    result = cli("rules", "list", "rules.yaml", "--json")
    assert '"ž\\u009b\\u007f\\u202e\\n"' in result.out
    assert result.json == {"rules.yaml": "ž\x9b\x7f\u202e\n"}


def on_a_terminal(*arguments):
    ours, theirs = os.openpty()
    done = subprocess.run([*PROGRAM, *arguments], stdout=theirs, stderr=subprocess.PIPE, timeout=60)
    os.close(theirs)
    shown = b""
    with contextlib.suppress(OSError):  # This is how a terminal ends.
        while part := os.read(ours, 4096):
            shown += part
    os.close(ours)
    assert (done.returncode, done.stderr) == (0, b"")
    return shown.decode()


@pytest.mark.parametrize(
    "arguments", [["find", "in"], ["lm", "in"], ["apply", "in", "-r", "ud/mirror", "--log", "log", "-q"]]
)
def test_data_is_escaped_on_a_terminal_and_exact_elsewhere(arguments):
    write("in", trees("ž\x1b[2J/0:root"))
    shown = on_a_terminal(*arguments)
    assert "ž\\x1b[2J" in shown
    assert "\x1b" not in shown
    Path("log").unlink(missing_ok=True)
    assert "ž\x1b[2J" in cli(*arguments).out


def test_a_terminal_keeps_its_colours(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[" in on_a_terminal("show", CLEAN)


def test_no_cell_of_a_spreadsheet_is_a_formula():
    row = ["=1+1", "+ fillers", "-0.10 to +0.30", "@a", "\t=a", "a\r=b", "a-b", -1.5, -2, "+0.25"]
    assert list(csv.reader(as_csv([row]).splitlines())) == [
        ["'=1+1", "'+ fillers", "'-0.10 to +0.30", "'@a", "'\t=a", "a\\r=b", "a-b", "-1.5", "-2", "+0.25"]
    ]


def test_latex_gets_no_special_character():
    lines = as_latex([["<a|b>"], ["*--_\\"], [-1.5]]).splitlines()
    assert lines[2] == r"\textless{}a\textbar{}b\textgreater{} \\"
    assert lines[4:6] == [r"{*}-{}-\_\textbackslash{} \\", r"-1.50 \\"]


def test_a_rule_file_is_shown_exactly():
    write("rules.yaml", "description: a\u202eb\nrules: []\n")
    assert cli("rules", "show", "rules.yaml").out.endswith(read("rules.yaml"))
