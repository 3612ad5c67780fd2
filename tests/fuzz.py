"""Fuzzes a reader with atheris, which is installed apart: fuzz.py treebank|rules|log [libFuzzer options]

Every input must give the right result or a TreetransformError. Findings become cases in the other tests.
"""

import io
import sys
import tempfile
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["treetransform"]):
    import treetransform as tt
    from treetransform.api import rules as _  # noqa: F401 (imported here to be instrumented)
    from treetransform.edits.log import End, LogWriter
    from treetransform.engine.examples import run_examples
    from treetransform.rulefiles.load import SHIPPED
    from treetransform.ruletypes.base import rule_types
    from treetransform.treebank.sentence import is_tree

    rule_types()

from helpers import CASES, REFERENCE, chain_parser, read

RULES = tt.load_rules("speech/max-segm", REFERENCE, "ud/projectivize", "ud/mirror")
PLAIN = tt.load_rules(REFERENCE)
FILES = sorted(CASES.glob("*.conll*"))
TEXT = read(CASES / "half-a-token-removed.conllu") + read(CASES / "empty-nodes.conllu")
FOLDER = Path(tempfile.mkdtemp())
WAYS = ({}, {"blind": True}, {"oracle": True})


def obey_the_laws(rules, data):
    for way in WAYS:
        try:
            output, log = rules.apply(data, **way)
        except tt.TreetransformError:
            continue
        assert tt.restore(output, log) == data
        if way and output:
            merged = tt.restore(chain_parser(output.decode()), log)
            assert all(is_tree(sentence.words) for sentence in tt.read(merged))


def treebank(data):
    obey_the_laws(RULES if len(data) % 2 else PLAIN, data)


def rules(data):
    (FOLDER / "rules.yaml").write_bytes(data)
    try:
        loaded = tt.load_rules(FOLDER / "rules.yaml")
    except tt.TreetransformError:
        return
    list(run_examples(loaded))
    obey_the_laws(loaded, TEXT.encode())


APPLIED = [rules.apply(TEXT, **way) for rules in (PLAIN, RULES) for way in WAYS]
RETURNED = [text for output, _ in APPLIED for text in (output, chain_parser(output))]


def log(data):
    """The digest would stop nearly every change, so the log is also tried with a digest that fits."""
    resealed = io.BytesIO()
    lines = data[1:].rstrip(b"\n").split(b"\n")[:-1]
    LogWriter(resealed, b"\n".join([*lines, b""])).close(End(len(lines) - 1, sha256(TEXT.encode()).hexdigest(), ""))
    for candidate in (data[1:], resealed.getvalue()):
        with suppress(tt.TreetransformError):
            tt.restore(RETURNED[sum(data[:1]) % len(RETURNED)], tt.Log(candidate))


SEEDS = {
    treebank: [path.read_bytes() for path in FILES],
    rules: [path.read_bytes() for path in (REFERENCE, *SHIPPED.glob("*/*.yaml")) if b"fit: {" not in path.read_bytes()],
    log: [bytes([number]) + APPLIED[number // 2][1].data for number in range(len(RETURNED))],
}

if __name__ == "__main__":
    target = {function.__name__: function for function in SEEDS}[sys.argv[1]]
    (FOLDER / "corpus").mkdir()
    for number, seed in enumerate(SEEDS[target]):
        (FOLDER / "corpus" / str(number)).write_bytes(seed)
    atheris.Setup([sys.argv[0], str(FOLDER / "corpus"), "-timeout=20", *sys.argv[2:]], target)
    atheris.Fuzz()
