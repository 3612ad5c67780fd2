"""Compiles the hot modules of a wheel with mypyc. Without a working C compiler, the wheel is pure Python."""

import os
import shutil
import subprocess
import sys
import tempfile
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

CHOICE = "TREETRANSFORM_COMPILE"  # `no` leaves the compiler out, and `yes` fails without one.
# Other packages are left unread, so that the build does not depend on what is installed.
SETUP = """
from mypyc.build import mypycify
from setuptools import setup

flags = ["--no-site-packages", "--ignore-missing-imports", "--follow-imports=silent"]
modules = mypycify([*flags, *{paths!r}], debug_level="0", group_name="treetransform.compiled")
setup(name="treetransform", packages=[], ext_modules=modules)
"""


class Compile(BuildHookInterface):
    def initialize(self, version, build_data):
        choice = os.environ.get(CHOICE)
        self._folder = tempfile.TemporaryDirectory()
        if version == "editable" or choice == "no":  # A compiled module would hide the edits to its source.
            return
        folder = Path(self._folder.name)
        done = self._compile(folder)
        if done.returncode and choice == "yes":
            raise RuntimeError(f"mypyc failed:\n{done.stdout}")
        if done.returncode:
            self.app.display_warning(f"{done.stdout}\nmypyc failed, so this wheel is pure Python, and slower.")
            return
        for path in (folder / "treetransform").rglob(f"*{EXTENSION_SUFFIXES[0]}"):
            build_data["force_include"][str(path)] = str(path.relative_to(folder))
        build_data.update(pure_python=False, infer_tag=True)

    def _compile(self, folder):
        """On a copy, so that nothing is left in the checkout."""
        shutil.copytree(Path(self.root, "treetransform"), folder / "treetransform")
        paths = [f"treetransform/{name}.py" for name in self.config["modules"]]
        (folder / "setup.py").write_text(SETUP.format(paths=paths), encoding="utf-8")
        command = [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"]
        return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace")

    def finalize(self, version, build_data, artifact_path):
        self._folder.cleanup()
