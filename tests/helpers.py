"""What the tests share. The sample trees in them are model-labelled."""

import contextlib
import gzip
import io
import json
import re
import shlex
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest
from udtools import Validator, udeval

import treetransform as tt
from treetransform.cli import main
from treetransform.engine.examples import conllu_of_example

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests/cases"
FAULTS = ROOT / "tests/faults"
EXAMPLES = ROOT / "examples"
REFERENCE = ROOT / "benchmarks/reference.yaml"
SHARED = ROOT.parent / "shared"
PROGRAM = [sys.executable, "-m", "treetransform"]
SMALL_UDPIPE = ["--parser", "udpipe", "--options", "iterations=3;hidden_layer=30"]
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the outside treebanks in ../shared")


class Result(NamedTuple):
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def cli(*arguments, status=0):
    """Run a command in this process, and check its exit status."""
    out, err = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline=""), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            returned = main(list(map(str, arguments)))
        except SystemExit as stop:
            returned = stop.code
    out.flush()
    assert returned == status, err.getvalue()
    return Result(out.buffer.getvalue().decode(), err.getvalue())


def read(path):
    data = Path(path).read_bytes()
    return (gzip.decompress(data) if str(path).endswith(".gz") else data).decode()


def write(name, text):
    Path(name).write_bytes(text.encode() if isinstance(text, str) else text)
    return Path(name)


def treebank(name):
    return read(next((SHARED / "treebanks").glob(f"{name}.*")))


def trees(notation):
    """CoNLL-U from the notation of rule examples: "we/PRON/2:nsubj left/0:root | ..."."""
    return conllu_of_example(notation).decode()


def rules(*specs, **settings):
    return tt.load_rules({"rules": list(specs), **settings})


def column(text, index):
    return [word[index] for sentence in tt.read(text) for word in sentence.words]


def forms(text):
    return [" ".join(sentence.forms()) for sentence in tt.read(text)]


def arcs(text):
    return [" ".join(f"{word[6]}:{word[7]}" for word in sentence.words) for sentence in tt.read(text)]


def stripped(text):
    """Without HEAD, DEPREL, DEPS and empty nodes."""
    rows = [line.split("\t") for line in text.split("\n")]
    rows = [[*row[:6], "_", "_", "_", row[9]] if len(row) == 10 else row for row in rows]
    return "\n".join("\t".join(row) for row in rows if not (len(row) == 10 and "." in row[0]))


def unstamped(text):
    """Without the comment that ties a parser's input to its log."""
    return re.sub("# treetransform = .*\n", "", text, count=1)


def chain_parser(text):
    """Hangs each word on the one before it, and keeps nothing but words."""
    lines = []
    for sentence in tt.read(text):
        for number, word in enumerate(sentence.words):
            lines.append("\t".join([*word[:6], str(number), "dep" if number else "root", "_", "_"]))
        lines.append("")
    return "\n".join([*lines, ""])


def command(program):
    """A parser's command line that runs some Python, with `text` in and `chain_parser` at hand."""
    prelude = "import sys; text = sys.stdin.buffer.read().decode(); "
    chain = (
        "chain_parser = lambda text: '\\n'.join('\\t'.join(r[:6] + [str(int(r[0]) - 1), 'dep', '_', '_']) "
        "if r[0].isdigit() else '\\t'.join(r) for r in (line.split('\\t') for line in text.split('\\n'))); "
    )
    return shlex.join([sys.executable, "-X", "utf8", "-c", prelude + chain + program])


CHAIN = command("print(chain_parser(text), end='')")


@cache
def _validator(coreference):
    output = io.StringIO()
    return Validator(lang="ud", level=2, check_coref=coreference, output=output), output


def ud_errors(text, coreference=False):
    """What the official validator says at level 2."""
    validator, output = _validator(coreference)
    start = output.tell()
    state = validator.validate_files([str(write("validated.conllu", text))])
    return "" if state.passed() else output.getvalue()[start : start + 2000] or "invalid"


def official_scores(gold, system):
    loaded = (udeval.load_conllu(io.StringIO(text), "", {}) for text in (gold, system))
    scores = udeval.evaluate(*loaded)
    return {key: float(f"{100 * scores[key].f1:.2f}") for key in ("UAS", "LAS", "CLAS")}
