"""Transforms one batch: loads its sentences, runs the rules, and writes its output and its part of the log."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple
from zlib import crc32

from ..edits.log import FORMAT, Header, Inverse, Record, encode_lines
from ..errors import SentenceError
from ..rulefiles.ruleset import RuleSet
from ..ruletypes.base import Rule
from ..treebank.batch import Batch, Sentences, sent_id
from ..treebank.cells import TAGS
from ..treebank.coreference import declared_entity_fields
from ..treebank.reader import PIECE_MARK
from .loader import Loaded, Loader
from .missing_tags import column_names, tags_read
from .plan import Plan, positional_keys
from .runner import RuleRunner
from .stamp import with_stamp
from .summary import Idle, RuleNote, Summary
from .writers import BatchNotes, writer_for


class Transformed(NamedTuple):
    output: bytes
    records: bytes
    summary: Summary


class BatchTransform:
    """It keeps nothing between batches, so they can go to any thread or process."""

    def __init__(self, ruleset: RuleSet, plan: Plan, stamp: str = "") -> None:
        self._ruleset, self._plan, self._stamp = ruleset, plan, stamp
        self._loader = Loader(ruleset, plan)
        self._runner = RuleRunner(enumerate(ruleset.rules), plan.has_tree, keeps_steps=plan.for_parser)
        self._writer = writer_for(ruleset, plan)
        self._notes = {rule.name: note_on(rule, plan.has_tree) for rule in ruleset.rules if rule.use != "clean"}

    def __reduce__(self) -> tuple[object, ...]:
        return BatchTransform, (self._ruleset, self._plan, self._stamp)

    def new_summary(self) -> Summary:
        """To add those of the batches to."""
        summary = Summary(self._plan.way, self._notes)
        summary.totals["sentences_read"] = 0
        return summary

    def __call__(self, batch: Batch) -> Transformed:
        summary = Summary()
        texts, records = [], []
        notes = None
        for loaded in self._loader.load(batch):
            notes = notes or BatchNotes(_piece_names(loaded.sentences), summary.lost_misc)
            for text, record in self._edit_and_write(loaded, notes, summary):
                texts.append(text)
                records.append(record)
        if self._stamp and batch.line == 1 and texts:
            texts[0] = with_stamp(texts[0], self._stamp)
        if self._plan.for_parser:
            _note_entity_fields(records, batch.entity_fields)
        output = [text.encode() for text in texts]
        for record, data in zip(records, output, strict=True):
            record.crc = crc32(data)
        return Transformed(b"\n\n".join([*output, b""]), encode_lines(records), summary)

    def _edit_and_write(self, loaded: Loaded, notes: BatchNotes, summary: Summary) -> Iterator[tuple[str, Record]]:
        sentences, totals = loaded.sentences, summary.totals
        totals["records"] += len(loaded.drafts)
        totals["sentences_read"] += sum(map(len, loaded.turns))
        for draft in loaded.drafts:
            totals["words_read"] += len(draft.words)
            for number in draft.history.skipped:
                summary.rules.skipped[self._ruleset.rules[number].name] += 1
        drafts = self._runner.run(loaded.drafts, summary.rules, loaded.error)
        totals["sentences_written"] += len(drafts)
        totals["words_written"] += sum([len(draft.words) for draft in drafts])
        for turn, (_, pieces) in zip(loaded.turns, groupby(drafts, attrgetter("history.index")), strict=True):
            try:
                text, record = self._writer.write(list(pieces), sentences.texts[turn[0]], notes)
            except SentenceError as error:
                raise sentences.error(turn[0], error) from None
            if len(turn) > 1 or turn[0] in sentences.saved:
                _keep_as_saved(record, sentences, turn)
            yield text, record


def _piece_names(sentences: Sentences) -> set[str | None]:
    return {sent_id(text) for text in sentences.texts if PIECE_MARK in text}


def header_for(ruleset: RuleSet, plan: Plan) -> Header:
    header = Header(FORMAT, plan.way, rules_digest="", columns=plan.columns)
    if plan.for_parser:
        header.inverses = [rule.way_back() for rule in ruleset.rules]
        header.several_roots = ruleset.settings.several_roots
        header.labels = {str(ours): str(theirs) for ours, theirs in ruleset.settings.labels.items()}
        header.filled = list(TAGS) if plan.tagged else []
        if any(inverse.rules for inverse in header.inverses):
            header.hidden_misc = positional_keys(ruleset)
    else:  # Corrected arcs go back through these.
        inverses = [rule.way_back() for rule in ruleset.rules]
        header.inverses = [Inverse(inverse.name, rules=inverse.rules) for inverse in inverses if inverse.rules]
    return header


def note_on(rule: Rule, has_tree: bool) -> RuleNote:
    idle = None
    if rule.waits(has_tree):
        idle = Idle.TRAINING_ONLY if rule.changes_words or rule.blind == "skip" else Idle.WAITS
    return RuleNote(rule.did, column_names(tags_read(rule, has_tree), " or "), idle)


def _keep_as_saved(record: Record, sentences: Sentences, turn: range) -> None:
    """For a turn, or a sentence that was tidied. Edits alone would not bring those back."""
    saved = "".join(map(sentences.as_saved, turn))
    if saved == (sentences.texts[turn[0]] + "\n\n").replace("\n", "\r\n"):
        record.crlf = True
    else:
        record.saved = saved
        # `pieces` stays: corrections must know where each word came from.
        record.whole = record.cells = record.text = record.comments = record.dropped = record.inserted = None


def _note_entity_fields(records: list[Record], fields: str) -> None:
    """A merge moves mentions off empty nodes, and must know their fields. Each document may declare its own."""
    for record in records:
        text = record.whole or record.saved or ""
        if "Entity" in text:
            fields = declared_entity_fields(text) or fields
            if ".1\t" in text:
                record.entity_fields = fields
