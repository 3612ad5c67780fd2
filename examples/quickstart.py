"""The main job from end to end: train UDPipe through the rules, parse blind, restore, and score."""

import sys
import tempfile
from pathlib import Path

from treetransform.cli import main

HERE = Path(__file__).parent


def run(title, *arguments):
    print(f"\n== {title}", flush=True)
    if status := main(list(map(str, arguments))):
        sys.exit(status)


with tempfile.TemporaryDirectory() as folder:
    train, test, rules = HERE / "train.conllu", HERE / "test.conllu", HERE / "rules.yaml"
    model, parsed = Path(folder, "model"), Path(folder, "parsed.conllu")
    run("What the parser will see", "show", test, "-r", rules, "--blind", "--limit", 1)
    run("Train", "train", train, "-r", rules, "--parser", "udpipe", "-o", model, "-q")
    run("Parse through the rules, and restore", "run", test, "--model", model, "-o", parsed)
    run("The input's words with the parser's trees", "show", parsed, "--limit", 2)
    run("Against the gold trees (a toy: six model-labelled sentences)", "eval", test, parsed)
