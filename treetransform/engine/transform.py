"""Runs the rules over one batch, and writes its output and its part of the log."""

from collections import Counter
from collections.abc import Callable, Container, Iterator
from functools import partial
from typing import Any, NamedTuple
from zlib import crc32

from .. import limits
from ..edits.draft import Draft
from ..edits.hiding import Hiding, without_empty_nodes
from ..edits.log import FORMAT, Header, Record, Step, Way, encode_lines
from ..edits.numbering import number_from_one, to_runs
from ..edits.turns import concatenate
from ..edits.upkeep import POSITIONAL, Upkeep
from ..errors import RuleError, SentenceError
from ..rulefiles.ruleset import RuleSet
from ..ruletypes.base import Finder, Rule
from ..ruletypes.join import Join
from ..treebank.batch import Batch, Sentences, sent_id
from ..treebank.cells import COLUMNS, ID, LEMMA, MISC, TAGS, UPOS, XPOS, Row
from ..treebank.columns import TEN, Columns
from ..treebank.reader import PIECE_MARK, Together, peek, same_turn, turns
from ..treebank.sentence import Sentence, check_tree, parse

SAMPLE = 100  # the first sentences of a file, from which its plan is made
Watch = Callable[[int, list[Draft]], None]  # shown the pieces after each rule that found words


class Plan(NamedTuple):
    """What is decided once for a file."""

    way: Way
    columns: tuple[str, ...]
    absent: frozenset[int]  # tag columns with nothing in them, as the rules will see them
    tagged: bool = False
    hidden: bool = False  # a treebank to train a parser on: hidden like a parser's input, but with its trees

    @classmethod
    def of(cls, way: Way | None, columns: Columns, sample: list[Sentence], **more: bool) -> "Plan":
        way = way or ("blind" if sample and not sample[0].has_heads() else "training")
        return cls(way, columns.names, absent_columns(sample), **more)

    def with_tags(self, batches: list[Batch]) -> tuple["Plan", frozenset[int]]:
        """The plan once a tagger has been over these batches, and the columns that it filled."""
        absent = absent_columns(peek((batch.tags for batch in batches if batch.tags), SAMPLE)[0])
        return self._replace(absent=absent), self.absent - absent


def entity_fields(sample: list[Sentence]) -> str:
    return next(filter(None, (sentence.meta("global.Entity") for sentence in sample)), "")


def absent_columns(sample: list[Sentence]) -> frozenset[int]:
    words = [word for sentence in sample for word in sentence.words]
    return frozenset(column for column in TAGS if words and all(word[column] == "_" for word in words))


def lacking(rule: Rule, plan: Plan) -> str:
    """The columns for whose lack the rule is skipped, if any."""
    absent = sorted(rule.reads(plan.way != "blind") & plan.absent & {LEMMA, UPOS, XPOS})
    names = " and ".join(COLUMNS[column].upper() for column in absent)
    if absent and rule.if_absent == "error":
        raise RuleError(
            f"rule '{rule.name}' reads {names}, but the input has none. Tag the input with --tagger, "
            "or write 'if_absent: skip' in the rule."
        )
    return names


def together_for(ruleset: RuleSet, way: Way | None) -> Together | None:
    first = ruleset.rules[0] if ruleset.rules else None
    if not isinstance(first, Join) or (way == "blind" and first.blind == "skip"):
        return None
    return partial(same_turn, first.keys())


def _positional(ruleset: RuleSet) -> list[str]:
    return sorted({*POSITIONAL, *ruleset.settings.positional} - {*ruleset.settings.expose.misc})


def _hiding_for(ruleset: RuleSet, plan: Plan) -> Hiding:
    """MISC items that point at positions hold gold heads, so a rule that reads MISC does not get them."""
    expose = ruleset.settings.expose
    reads_misc = plan.hidden or any(MISC in rule.reads(plan.way != "blind") for rule in ruleset.rules)
    return Hiding(expose.comments, expose.misc, expose.feats, _positional(ruleset) * reads_misc)


class Result(NamedTuple):
    output: bytes
    log: bytes
    totals: Counter[str]
    counts: Counter[str]  # by rule


class Transformer:
    def __init__(self, ruleset: RuleSet, plan: Plan) -> None:
        self.ruleset, self.plan = ruleset, plan
        self.has_tree = plan.way != "blind"
        self.for_parser = plan.way != "training"
        self.columns = Columns(plan.columns)
        self.together = together_for(ruleset, plan.way)
        self._hiding = _hiding_for(ruleset, plan) if self.for_parser or plan.hidden else None
        self._locked = self.columns.missing - set(TAGS if plan.tagged and self._hiding else ())
        self._upkeep = Upkeep(ruleset.settings.positional)
        if missing := [name.upper() for name in ruleset.settings.needs if COLUMNS.index(name) in plan.absent]:
            raise RuleError(
                f"the parser was trained with {' and '.join(missing)}, but the input has none. "
                "Tag the input with --tagger, or train a tagger into the model with --tagger udpipe."
            )
        self.idle: dict[str, str] = {}  # the rules that do not run, and why
        self.active: list[tuple[int, Finder, Callable[[Draft, list[Row]], int]]] = []
        for index, rule in enumerate(ruleset.rules):
            if find := self._finder(index):
                self.active.append((index, find, rule.edit))

    def __reduce__(self) -> tuple[Any, ...]:
        return Transformer, (self.ruleset, self.plan)

    def _finder(self, index: int) -> Finder | None:
        rule = self.ruleset.rules[index]
        if rule.waits(self.has_tree) and (rule.changes_words or rule.blind == "skip"):
            self.idle[rule.name] = "for training only"
        elif absent := lacking(rule, self.plan):
            self.idle[rule.name] = f"skipped: the input has no {absent}"
        elif rule.waits(self.has_tree):
            self.idle[rule.name] = "waits for the parser's trees"
        return None if rule.name in self.idle else rule.finder(self.has_tree)

    def header(self, rules_digest: str = "", **more: Any) -> Header:
        settings = self.ruleset.settings
        header = Header(FORMAT, self.plan.way, rules_digest, self.plan.columns, **more)
        if self.for_parser:
            header.inverses = [rule.way_back() for rule in self.ruleset.rules]
            for rule, inverse in zip(self.ruleset.rules, header.inverses, strict=True):
                if self.idle.get(rule.name, "").startswith("skipped"):
                    inverse.rules, inverse.restore = [], None
            if any(MISC in rule.reads(False) for rule in self.ruleset.rules if not rule.changes_words):
                header.hidden_misc = _positional(self.ruleset)
            header.several_roots = settings.several_roots
            header.labels = {str(ours): str(theirs) for ours, theirs in settings.labels.items()}
        return header

    def __call__(self, batch: Batch) -> Result:
        sentences = batch.split()
        tags = batch.tags.split() if batch.tags else None
        taken = {sent_id(text) for text in sentences.texts if PIECE_MARK in text}
        output: list[bytes] = []
        records = []
        counts = [0] * len(self.ruleset.rules)
        words_read = words_written = 0
        for turn in turns(sentences.texts, self.together):
            try:
                draft = self.load(sentences, turn, tags)
                words_read += len(draft.words)
                record = Record()
                pieces = self.edit(draft, counts, _Steps(draft, record).add if self.for_parser else None)
                for piece in pieces:
                    words_written += len(piece.words)
                text = self._write(pieces, record, taken) or sentences.texts[turn[0]]
            except SentenceError as error:
                raise sentences.error(turn[0], error) from None
            if self.for_parser or len(turn) > 1 or turn[0] in sentences.saved:
                self._keep_input(record, sentences, turn)
            data = text.encode()
            record.crc = crc32(data)
            output.append(data)
            records.append(record)
        totals = Counter(records=len(records), sentences_read=len(sentences.texts), words_read=words_read)
        totals.update(sentences_written=sum([record.count for record in records]), words_written=words_written)
        by_rule = Counter({rule.name: count for rule, count in zip(self.ruleset.rules, counts, strict=True)})
        return Result(b"\n\n".join([*output, b""]), encode_lines(records), totals, by_rule)

    def load(self, sentences: Sentences, turn: range, tags: Sentences | None = None) -> Draft:
        """One sentence or turn, as the first rule sees it."""
        if len(turn) == 1:
            comments, rows, words = parse(sentences.texts[turn[0]], self.columns)
            draft = Draft(comments, rows, words, self.has_tree, self._locked)
            if self.has_tree:
                check_tree(draft)
        else:
            parts = [sentences.parsed(index, tree=self.has_tree) for index in turn]
            draft = Draft(parts[0].comments, *concatenate(parts), self.has_tree, self._locked)
            draft.moved = True
            if len(draft.words) > limits.WORDS_IN_SENTENCE:
                raise SentenceError(f"this turn is over the limit of {limits.WORDS_IN_SENTENCE:,} words.")
        if tags:
            tagged = [word for index in turn for word in tags.parsed(index).words]
            for word, source in zip(draft.words, tagged, strict=True):
                for column in TAGS:
                    draft.set(word, column, source[column])
        if self._hiding:
            draft.rows = without_empty_nodes(draft)
            self._hiding.from_rules(draft.rows, self.has_tree)
        return draft

    def drafts(self, batch: Batch) -> Iterator[Draft]:
        sentences, tags = batch.split(), batch.tags.split() if batch.tags else None
        for turn in turns(sentences.texts, self.together):
            try:
                yield self.load(sentences, turn, tags)
            except SentenceError as error:
                raise sentences.error(turn[0], error) from None

    def edit(self, draft: Draft, counts: list[int], watch: Watch | None) -> list[Draft]:
        """Run each rule once over all the pieces so far."""
        pieces = [draft]
        for index, find, edit in self.active:
            acted = False
            for piece in pieces:
                if words := find(piece):
                    counts[index] += edit(piece, words)
                    acted = True
            if acted:
                if draft.offshoots or len(pieces) > 1:
                    pieces = with_offshoots(pieces)
                if watch:
                    watch(index, pieces)
        return pieces

    def _write(self, pieces: list[Draft], record: Record, taken: Container[str | None]) -> str | None:
        """The text of the pieces, or None for a sentence that can pass through as it came."""
        draft = pieces[0]
        rows = draft.rows
        moved = draft.moved or len(pieces) > 1
        if moved:
            origins = self._upkeep.moved(pieces, taken)
            record.count = len(pieces)
            record.copies = [index for index, piece in enumerate(pieces) if piece.is_copy] or None
        elif draft.journal:
            self._upkeep.in_place(draft)
        elif not self._hiding:
            return None
        if not self._hiding:
            record.cells = [(row[ID], column, old) for row, column, old in draft.journal] or None
            record.text = draft.old_text
            if draft.rows is not rows:
                kept = {row[ID] for piece in pieces if not piece.is_copy for row in piece.rows}
                record.dropped = ["\t".join(row) for row in rows if row[ID] not in kept] or None
            if not moved:
                return self.columns.write(draft.comments, draft.rows)
            record.pieces = [runs for runs, piece in zip(origins, pieces, strict=True) if not piece.is_copy]
        for piece in pieces:
            if moved:
                number_from_one(piece.rows, piece.words)
            if self._hiding:
                self._hiding.from_parser(piece, keep_tree=not self.for_parser)
        columns = TEN if self._hiding else self.columns
        return "\n\n".join([columns.write(piece.comments, piece.rows) for piece in pieces])

    def _keep_input(self, record: Record, sentences: Sentences, turn: range) -> None:
        """Log the input itself, where edits alone would not bring it back."""
        text = sentences.texts[turn[0]]
        if len(turn) == 1 and turn[0] in sentences.saved:
            record.crlf = sentences.saved[turn[0]] == (text + "\n\n").replace("\n", "\r\n")
        if len(turn) > 1 or (turn[0] in sentences.saved and not record.crlf):
            record.saved = "".join(map(sentences.as_saved, turn))
            record.cells = record.text = record.pieces = record.dropped = None
        elif self.for_parser:
            record.whole = text


def with_offshoots(pieces: list[Draft]) -> list[Draft]:
    found = [new for piece in pieces for new in (piece, *piece.offshoots)]
    for piece in pieces:
        piece.offshoots = ()
    if len(found) > limits.COPIES_OF_SENTENCE and sum(piece.is_copy for piece in found) > limits.COPIES_OF_SENTENCE:
        raise SentenceError(f"over the limit of {limits.COPIES_OF_SENTENCE:,} copies. Lower 'per_sentence'.")
    return found


class _Steps:
    """Notes what each rule did, so that a merge can undo the rules one by one."""

    def __init__(self, draft: Draft, record: Record) -> None:
        self._record = record
        self._journal = draft.journal
        self._logged = 0
        self._layout = [draft.words]
        self.add(-1, [draft])
        if draft.moved:  # A turn: it becomes one sentence with the first rule.
            self._layout = []

    def add(self, rule: int, pieces: list[Draft]) -> None:
        step = Step(rule, [(row[ID], column, row[column]) for row, column, _ in self._journal[self._logged :]])
        self._logged = len(self._journal)
        layout = [piece.words for piece in pieces if not piece.is_copy]
        if layout != self._layout:
            self._layout = layout
            step.pieces = list(map(to_runs, layout))
            for piece in pieces:
                step.arcs += () if piece.is_copy else piece.known_arcs
                piece.known_arcs = ()
        if step.cells or step.pieces:
            self._record.steps = [*(self._record.steps or ()), step]
