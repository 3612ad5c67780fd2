"""Writing over an earlier result: all of it goes, and nothing else."""

import json
import os
import shutil
import threading
from pathlib import Path

import pytest
from helpers import CHAIN, EXAMPLES, ROOT, cli, read, write

from treetransform.treebank.files import writing

TRAIN = EXAMPLES / "train.conllu"
PARSER = ["--parser", f"test -e {{model}} && {CHAIN}"]
COPYING = [*PARSER, "--trainer", "cp {input} {model}"]
SPREADING = [*PARSER, "--trainer", "mkdir {model} && cp {input} {model}/weights && touch $(dirname {model})/vocabulary"]


def files(folder):
    return {path.relative_to(folder).as_posix() for path in Path(folder).rglob("*")}


def add_own(folder, *names):
    for name in names:
        write(Path(folder, name), "mine")
    return set(names)


def test_train_leaves_only_the_new_model_and_the_users_files():
    views = ["--view", "speech/no-disfl", "--view", "ud/mirror", "--view", "ud/projectivize"]
    cli("train", TRAIN, *views, *SPREADING, "-o", "m")
    own = add_own("m", "notes.txt", "view-1/01-notes.tsv", "view-2/notes.txt")
    for folder in ("m", "fresh"):
        cli("train", TRAIN, "-r", "ud/mirror", *COPYING, "-o", folder, "--force")
    assert files("m") == files("fresh") | own | {"view-2"}


def test_tune_and_train_replace_each_other():
    write("search.yaml", "retrained: {start: []}\nfinished: {start: []}")
    cli("train", TRAIN, "--view", "ud/mirror", "--view", "ud/mirror", *COPYING, "-o", "m")
    cli("tune", TRAIN, "--search", "search.yaml", "--parser", CHAIN, "-o", "m", "--force")
    assert files("m") == {"model.json", "tuning.csv", "view-1", "view-1/rules.yaml"}
    cli("train", TRAIN, "-r", "ud/mirror", *COPYING, "-o", "m", "--force")
    assert "tuning.csv" not in files("m")


def test_a_folder_of_the_first_release_is_replaced():
    shutil.copytree(ROOT / "tests/formats/1/model", "m")
    own = add_own("m", "view-1/notes.txt")
    for folder in ("m", "fresh"):
        cli("train", TRAIN, "-r", "speech/lower-case", "--parser", CHAIN, "-o", folder, "--force")
    assert files("m") == files("fresh") | own


def test_fit_leaves_only_the_new_tables_and_the_users_files():
    cli("fit", TRAIN, "-r", "speech/no-disfl", "-r", "ud/simplify", "-o", "f")
    own = add_own("f", "words.txt", "01-notes.tsv")
    write("f/rules.yaml", read("f/rules.yaml") + "- {type: remove, match: {form: {file: words.txt}}}\n")
    for folder in ("f", "fresh"):
        cli("fit", TRAIN, "-r", "speech/lower-case", "-o", folder, "--force")
    assert files("f") == files("fresh") | own


def test_a_parser_that_the_new_model_uses_stays(model):
    shutil.copytree(model, "m")
    parser = ["--parser", "udpipe:m/view-1/model", "--retrained"]
    cli("train", TRAIN, "-r", "speech/lower-case", *parser, "-o", "m", "--force")
    cli("run", TRAIN, "--model", "m")


def test_nothing_outside_the_folder_is_deleted():
    cli("train", TRAIN, "-r", "ud/mirror", *COPYING, "-o", "m")
    os.mkdir("elsewhere")
    os.symlink("../elsewhere", "m/link")
    kept = write("elsewhere/kept", "mine")
    listed = ["../elsewhere/kept", str(kept.absolute()), "link/kept"]
    write("m/model.json", json.dumps(json.loads(read("m/model.json")) | {"files": listed}))
    cli("train", TRAIN, "-r", "ud/mirror", *COPYING, "-o", "m", "--force")
    assert read(kept) == "mine"


def test_a_users_file_in_the_way_leaves_the_old_model_whole():
    cli("train", TRAIN, "-r", "ud/mirror", *SPREADING, "-o", "m")
    add_own("m", "view-1/model/notes.txt")
    before = files("m")
    assert "in the way" in cli("train", TRAIN, "-r", "ud/mirror", *COPYING, "-o", "m", "--force", status=2).err
    assert files("m") == before


@pytest.mark.parametrize("order", [("out", "log"), ("log", "out")])
def test_two_runs_never_mix_their_files(monkeypatch, order):
    def run(text, names):
        with writing(*names) as opened:
            for file in opened:
                file.write(text)

    other, replace = threading.Thread(target=run, args=(b"second", order)), Path.replace

    def overtaken(path, target):
        replace(path, target)
        if other.ident is None:
            other.start()
            other.join(0.3)

    monkeypatch.setattr(Path, "replace", overtaken)
    run(b"first", ("out", "log"))
    other.join()
    assert (read("out"), read("log"), sorted(os.listdir())) == ("second", "second", ["log", "out"])
