import os

import pytest
from helpers import EXAMPLES, SMALL_UDPIPE, cli
from hypothesis import HealthCheck, settings

QUICK = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=150, derandomize=True, **QUICK)
settings.register_profile("long", max_examples=1500, **QUICK)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path.parent / "temporary").mkdir(exist_ok=True)
    monkeypatch.setenv("TMPDIR", str(tmp_path.parent / "temporary"))
    monkeypatch.setattr("tempfile.tempdir", None)


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    """A model folder with a small UDPipe parser and tagger, trained on the example."""
    folder = tmp_path_factory.mktemp("trained") / "model"
    rules = EXAMPLES / "rules.yaml"
    cli("train", EXAMPLES / "train.conllu", "-r", rules, *SMALL_UDPIPE, "--tagger", "udpipe", "-o", folder)
    return folder
