"""The package works outside the checkout, from a wheel and from a Git URL."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import CASES, ROOT, forms


def run(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True, **options).stdout


# scripts/test-compiled has the build with a compiler.
@pytest.mark.parametrize(
    ("origin", "variable", "value"), [("wheel", "CC", "no-such-compiler"), ("git", "TREETRANSFORM_COMPILE", "no")]
)
def test_a_package_installed_without_a_compiler_runs_and_finds_its_rules(origin, variable, value, monkeypatch):
    monkeypatch.setenv(variable, value)
    for folder in ("treetransform", "rules"):
        shutil.copytree(ROOT / folder, f"checkout/{folder}", ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "hatch_build.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / file, "checkout")
    pip, offline = [sys.executable, "-m", "pip"], ["--no-deps", "--no-build-isolation", "--no-index"]
    if origin == "wheel":
        run(*pip, "wheel", *offline, "./checkout")
        [source] = Path().glob("*-py3-none-any.whl")
    else:
        git = ["git", "-C", "checkout", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for action in (["init"], ["add", "."], ["commit", "-m", "Test"]):
            run(*git, *action)
        source = f"git+{Path('checkout').resolve().as_uri()}"
    run(*pip, "install", *offline, "--target", "site", source)
    shutil.rmtree("checkout")
    installed = {"env": os.environ | {"PYTHONPATH": "site"}}
    where = run(sys.executable, "-c", "from treetransform.rulefiles.load import SHIPPED; print(SHIPPED)", **installed)
    assert Path(where.strip()).resolve() == Path("site/treetransform/shipped").resolve()
    rules = ["-r", "speech/best", "-r", "english/simplify"]
    output = run("site/bin/treetransform", "apply", CASES / "clean.conllu", *rules, "--log", "log", **installed)
    assert forms(output) == ["Smith left", "it rained", "we stayed"]
