"""Tells the files of a fitted folder from those that a user keeps beside them."""

import re
from pathlib import Path

from .load import FOLDER_FILE

_TABLE = re.compile(r"[0-9]{2,}-[a-z0-9-]*\..+")  # the number and name of a rule, then a key


def fitted_files(folder: Path) -> list[Path]:
    """Its rule file is searched as text, as it may not load any more: without its plugin, say."""
    try:
        text = (folder / FOLDER_FILE).read_text(encoding="utf-8", errors="replace")
    except OSError:
        return []
    if not re.search(r"^format: ", text, re.MULTILINE):
        return []
    found = []
    for file in folder.iterdir():
        is_named = re.search(rf"""\b(file|lm):\s+['"]?{re.escape(file.name)}['"]?\s*([,}}]|$)""", text, re.MULTILINE)
        if file.is_file() and (file.name in (FOLDER_FILE, "report.json") or (is_named and _TABLE.fullmatch(file.name))):
            found.append(file)
    return found
