"""Several processes, many files and a cluster all write the same bytes."""

import os
from pathlib import Path

import pytest
from helpers import EXAMPLES, REFERENCE, chain_parser, cli, read, write

import treetransform as tt
from treetransform.engine.parallel import Workers, ordered_map

SMALL = read(EXAMPLES / "train.conllu")
LARGE = SMALL * 50


@pytest.mark.parametrize("way", [[], ["--blind"]])
def test_the_bytes_do_not_depend_on_the_processes(way):
    write("in", LARGE)
    for jobs in (1, 3):
        cli("apply", "in", "-r", "speech/max-segm", "-r", EXAMPLES / "rules.yaml", "-o", jobs, "-j", jobs, *way)
    assert (read("1"), read("1.log.jsonl")) == (read("3"), read("3.log.jsonl"))
    assert cli("restore", "3", "-j", 3).out == LARGE
    if way:
        merge = ["restore", write("parsed", chain_parser(read("1"))), "--log", "1.log.jsonl", "-j"]
        assert cli(*merge, 1).out == cli(*merge, 3).out


def test_the_bytes_do_not_depend_on_where_batches_end(monkeypatch):
    ruleset = tt.load_rules("speech/max-segm", REFERENCE)
    whole = ruleset.apply(SMALL * 4)
    monkeypatch.setattr("treetransform.treebank.reader.BATCH_BYTES", 500)
    output, log = ruleset.apply(SMALL * 4)
    assert (output, log.data) == (whole[0], whole[1].data)
    assert tt.restore(output, log) == SMALL * 4


def test_a_folder_is_resumed():
    os.makedirs("corpus/part")
    write("corpus/a.conllu", SMALL)
    write("corpus/part/b.conllu", SMALL)
    write("corpus/notes.txt", "no treebank")
    apply = ["apply", "corpus", "-r", REFERENCE, "-o", "out"]
    cli(*apply)
    assert "2 files skipped" in cli(*apply).err
    write("corpus/a.conllu", SMALL * 2)
    assert "1 files skipped" in cli(*apply).err
    write("out/a.conllu", "damaged")
    assert "1 files skipped" in cli(*apply).err
    assert "files skipped" not in cli(*apply, "--blind").err
    cli("restore", "out", "-o", "back")
    assert {str(path): read(path) for path in Path("back").rglob("*.*")} == {
        "back/a.conllu": SMALL * 2,
        "back/part/b.conllu": SMALL,
    }


def test_parsed_files_find_their_logs():
    for folder in ("corpus", "parsed"):
        os.mkdir(folder)
    write("corpus/a.conllu", SMALL)
    cli("apply", "corpus", "-r", REFERENCE, "--blind", "-o", "out")
    write("parsed/a.conllu", chain_parser(read("out/a.conllu")))
    cli("restore", "parsed", "--logs", "out", "-o", "result")
    assert read("result/a.conllu") == tt.load_rules(REFERENCE).wrap(chain_parser)(SMALL)


def test_a_file_that_was_parsed_in_place_is_not_replaced():
    apply = ["apply", write("a.conllu", SMALL), write("b.conllu", SMALL), "-r", REFERENCE, "--blind", "-o", "out"]
    cli(*apply)
    parsed = write("out/b.conllu", chain_parser(read("out/b.conllu"))).read_bytes()
    assert "--force" in cli(*apply, status=2).err
    assert Path("out/b.conllu").read_bytes() == parsed


def test_two_inputs_of_one_name_do_not_share_an_output():
    os.mkdir("other")
    inputs = write("a.conllu", SMALL), write("other/a.conllu", SMALL)
    assert "the other output" in cli("apply", *inputs, "-r", REFERENCE, "-o", "out", status=2).err


def test_a_dask_cluster_that_loses_a_worker(monkeypatch):
    distributed = pytest.importorskip("distributed")
    write("in", LARGE * 3)
    cli("apply", "in", "-r", REFERENCE, "-o", "here")
    cluster = distributed.LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, distributed.Client(cluster) as client:
        victim = min(client.run(os.getpid).values())

        def losing_a_worker(work, items, workers):
            assert workers == Workers(None, cluster.scheduler_address)
            for number, result in enumerate(ordered_map(work, items, workers)):
                if number == 2:
                    os.kill(victim, 9)
                yield result

        monkeypatch.setattr("treetransform.engine.apply.ordered_map", losing_a_worker)
        cli("apply", "in", "-r", REFERENCE, "-o", "there", "--scheduler", cluster.scheduler_address)
        assert cli("restore", "there", "--scheduler", cluster.scheduler_address).out == LARGE * 3
        assert victim not in client.run(os.getpid).values()
    assert (read("there"), read("there.log.jsonl")) == (read("here"), read("here.log.jsonl"))
