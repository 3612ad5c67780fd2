"""The folder that holds a trained Stanza tagger, and perhaps a parser."""

from pathlib import Path

import msgspec
from msgspec import Struct

from ..errors import DataError, UsageError
from .stanza_options import SIZES, StanzaOptions

FORMAT = 1
RECORD_FILE = "stanza.json"
TAGGER_FILE = "tagger.pt"
PARSER_FILE = "parser.pt"


class Record(Struct):
    """All but the weights. Stanza's own settings are never read from a folder, as they can name files to load."""

    format: int
    options: StanzaOptions
    lemmas: dict[str, dict[str, str]]  # by UPOS, and then by form in lower case


def write_record(folder: Path, record: Record) -> None:
    (folder / RECORD_FILE).write_bytes(msgspec.json.encode(record) + b"\n")


def read_record(folder: Path) -> Record:
    file = folder / RECORD_FILE
    try:
        record = msgspec.json.decode(file.read_bytes(), type=Record)
    except (FileNotFoundError, NotADirectoryError):
        raise UsageError(
            f"{folder} is no trained Stanza model: it has no {RECORD_FILE}. "
            "In a folder from 'train --parser stanza', the parser is FOLDER/view-1/model."
        ) from None
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise DataError(f"{file} is damaged: {error}") from None
    if record.format != FORMAT:
        raise DataError(f"{folder} has format {record.format}; this version reads {FORMAT}. Upgrade treetransform.")
    if record.options.size not in SIZES:
        raise DataError(f"{file} is damaged: there is no size {record.options.size!r}.")
    return record
