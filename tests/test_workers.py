"""Other processes and clusters do the work, or the error says why they cannot."""

import subprocess
import sys

import pytest
from helpers import EXAMPLES, PROGRAM, cli, read, write

LARGE = read(EXAMPLES / "train.conllu") * 20
PLUGIN = """
import treetransform as tt

class Shorten(tt.Rule, tag="shorten"):
    def edit(self, draft, words):
        for word in words:
            draft.set(word, 1, word[1][:3])
        return len(words)
"""
SCRIPT = """
import multiprocessing
import treetransform as tt

multiprocessing.set_start_method("spawn", force=True)
if {guard}:
    words = [f"word{{number}}" for number in range(20_000)]
    try:
        tt.load_rules({{"rules": [{{"type": "remove", "match": {{"form": words}}}}]}}).apply_file("in", "out", jobs=2)
    except tt.UsageError as error:
        print(error)
"""


def local_cluster(workers):
    distributed = pytest.importorskip("distributed")
    return distributed.LocalCluster(n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)


def process(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def test_a_plugin_travels_to_the_cluster(tmp_path):
    (tmp_path / "plugins").mkdir()
    write("in", LARGE)
    write("rules.yaml", "rules: [{type: shorten, match: {upos: VERB}}]")
    apply = [*PROGRAM, "apply", "in", "-r", "rules.yaml", "--plugin", "plugins/shorten.py", "-q"]
    with local_cluster(1) as cluster:
        there = [*apply, "-o", "there", "--scheduler", cluster.scheduler_address]
        for source in (PLUGIN, PLUGIN.replace(":3", ":-1")):
            write("plugins/shorten.py", source)
            assert process(*there).stderr == process(*apply, "-o", "here").stderr == ""
            assert read("there") == read("here")
        write("plugins/only_here.py", "")
        write("plugins/shorten.py", "import only_here" + PLUGIN)
        assert process(*there).stderr.startswith("treetransform: error: a worker cannot load the rules")


def test_a_cluster_without_workers_is_not_waited_for_in_silence(monkeypatch, caplog):
    monkeypatch.setattr("treetransform.engine.cluster.WAIT_FOR_WORKERS", 0.1)
    with local_cluster(0) as cluster:
        arguments = ["-r", "ud/mirror", "-o", "out", "--scheduler", cluster.scheduler_address]
        assert "has no workers" in cli("apply", write("in", LARGE), *arguments, status=1).err
    assert "waiting for a worker" in caplog.text


def test_spawning_without_a_guard_is_explained():
    write("in", LARGE)
    result = process(sys.executable, write("script.py", SCRIPT.format(guard="True")))
    assert '__name__ == "__main__"' in result.stdout
    assert result.stderr == ""


def test_spawning_with_a_guard_works():
    write("in", LARGE)
    result = process(sys.executable, write("script.py", SCRIPT.format(guard="__name__ == '__main__'")))
    assert (result.stdout, result.stderr, read("out")) == ("", "", LARGE)


def test_run_parses_on_a_cluster(model):
    write("in.conllu", LARGE)
    run = [*PROGRAM, "run", "in.conllu", "--model", str(model), "-q"]
    with local_cluster(1) as cluster:
        there = process(*run, "--scheduler", cluster.scheduler_address)
    assert (there.stderr, there.stdout) == ("", process(*run).stdout)
