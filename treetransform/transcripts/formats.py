"""Tells a transcript's format, and opens it. Every treebank passes through here, so the readers load late."""

from ..errors import UsageError, suggest
from ..treebank.files import plain_name
from ..treebank.reader import Source
from .utterance import Transcript

FORMATS = ("conllu", "lines", "csv", "tsv", "jsonl", "srt", "vtt", "whisper", "chat", "textgrid", "elan")
WITH_COLUMNS = ("csv", "tsv", "jsonl", "textgrid", "elan")
WRITTEN_AS_LINES = ("whisper", "chat", "textgrid", "elan")
SUFFIXES = {  # in small letters
    ".txt": "lines",
    ".csv": "csv",
    ".tsv": "tsv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".srt": "srt",
    ".vtt": "vtt",
    ".json": "whisper",
    ".cha": "chat",
    ".textgrid": "textgrid",
    ".eaf": "elan",
}
_SAVE_AS = {  # People keep transcripts in these, but they are not text files.
    **dict.fromkeys((".doc", ".docx", ".odt", ".pdf"), "plain text (.txt)"),
    **dict.fromkeys((".xls", ".xlsx", ".ods"), "CSV (.csv)"),
}


def open_transcript(
    source: Source, name: str | None = None, column: str | None = None, *, text: bool = False, only: bool = False
) -> Transcript | None:
    """None for CoNLL-U. The arguments are `--from`, `--column` and `--text`.

    `only` is for a command that takes nothing but transcripts: a file with no known extension is then lines.
    """
    if name is None:
        name = _recognised(source, text, only)
    elif name not in FORMATS:
        raise UsageError(f"--from: unknown format '{name}'. {suggest(name, FORMATS)}")
    if column is not None and name not in WITH_COLUMNS:
        raise UsageError(
            f"--column is for {', '.join(WITH_COLUMNS)}, but {source.name} is read as {name}. "
            "Name its format with --from, or leave --column out."
        )
    return _opened(source, name, column)


def _recognised(source: Source, text: bool, only: bool) -> str:
    suffix = plain_name(source.name).suffix.lower()
    if suffix in _SAVE_AS:
        raise UsageError(
            f"{source.name}: {suffix} files cannot be read. Save it as {_SAVE_AS[suffix]} in UTF-8. "
            "If it is a text file already, name its format with --from."
        )
    name = SUFFIXES.get(suffix)
    if name is None and not text and not only:
        return "conllu"
    if name not in (None, "lines", "tsv") and not text:
        return name
    from .signs import format_of, head_of, is_conllu

    head = head_of(source)
    if is_conllu(head):
        if only:
            raise UsageError(
                f"{source.name} looks like CoNLL-U, and this takes transcripts. "
                "To read it as plain lines all the same, use --from lines."
            )
        if not text:
            return "conllu"
    if name == "tsv" and not text:
        return name
    if other := format_of(head) or (name if name != "lines" else None):
        raise UsageError(
            f"{source.name} looks like {other}, whose markup would be taken for words. "
            f"Use --from {other}{' in place of --text' if text else ''}, or --from lines to read it as plain lines."
        )
    return "lines"


def _opened(source: Source, name: str, column: str | None) -> Transcript | None:
    match name:
        case "lines":
            from .lines import Lines

            return Lines(source)
        case "csv" | "tsv":
            from .tables import Table

            return Table(source, column, "," if name == "csv" else "\t")
        case "jsonl":
            from .json_lines import JsonLines

            return JsonLines(source, column)
        case "srt" | "vtt":
            from .subtitles import Subtitles

            return Subtitles(source)
        case "whisper":
            from .whisper import Whisper

            return Whisper(source)
        case "chat":
            from .chat import Chat

            return Chat(source)
        case "textgrid":
            from .textgrid import TextGrid

            return TextGrid(source, column)
        case "elan":
            from .elan import Elan

            return Elan(source, column)
    return None


def suffixes_of(name: str | None) -> list[str]:
    return [suffix for suffix in SUFFIXES if SUFFIXES[suffix] == name]
