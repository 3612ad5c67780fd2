"""The manual's commands and code run, in order, and so do the examples."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import EXAMPLES, ROOT, read, write

from treetransform.rulefiles.load import shipped_names

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(sh|python|yaml)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def run(*command):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    result = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PATH": path})
    assert result.returncode == 0, f"{command[-1]}\n{result.stderr}"
    return result.stdout


@pytest.mark.parametrize("page", [page for page in PAGES if BLOCK.search(read(page))], ids=lambda page: page.name)
def test_the_blocks_of_a_page_run(page):
    shutil.copytree(EXAMPLES, "examples")
    for language, code in BLOCK.findall(read(page)):
        if named := re.match(r"# (\S+\.(?:py|yaml))\n", code):
            write(named[1], code)
        else:
            run(*{"sh": ["bash", "-euo", "pipefail", "-c"], "python": [sys.executable, "-c"]}[language], code)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\(([^)#:]*)#?([^)]*)\)", read(page)):
        path = page.parent / target if target else page
        assert path.exists()
        assert not heading or heading in [
            re.sub("[,:]", "", line.lstrip("# ")).lower().replace(" ", "-") for line in read(path).split("\n")
        ]


def test_every_shipped_set_is_described():
    assert [name for name in shipped_names() if f"`{name}`" not in read(ROOT / "docs/sets.md")] == []


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("quickstart", "LAS"),
        ("lemma_classes", "Varšavy -> Pět lidí jelo s Janem Novákem za Novákem do Prahy\nrestored exactly: True"),
        ("speech", "[removed]"),
        ("scrambling", "Ram ne kitaab Sita ko di thi"),
        ("questions", "after 2 of 2"),
        ("hook", "the parser sees: I need to extend my stay\nthe parser sees: can I rebook my flight"),
    ],
)
def test_examples(name, expected):
    assert expected in run(sys.executable, str(EXAMPLES / f"{name}.py"))
