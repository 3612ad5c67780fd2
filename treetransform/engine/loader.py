"""Makes drafts of a batch's sentences, as the first rule is to see them."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from .. import limits
from ..edits.draft import Draft
from ..edits.hiding import without_empty_nodes
from ..edits.kinds import Join
from ..edits.log import TAGGER
from ..edits.turns import concatenate
from ..errors import RuleError, SentenceError
from ..rulefiles.ruleset import RuleSet
from ..treebank.batch import Batch, Sentences
from ..treebank.cells import DEPREL, DEPS, HEAD, TAGS
from ..treebank.columns import Columns
from ..treebank.reader import turns
from ..treebank.sentence import Sentence, check_tree, parse
from .missing_tags import TagCheck
from .plan import Plan, hiding_for, together_for


class Loaded(NamedTuple):
    """A draft for each sentence or turn. `turns` has the indexes of its sentences."""

    sentences: Sentences
    turns: list[range]
    drafts: list[Draft]

    def error(self, draft: Draft, cause: SentenceError | RuleError) -> Exception:
        return self.sentences.error(self.turns[draft.history.index][0], cause)


class Loader:
    def __init__(self, ruleset: RuleSet, plan: Plan) -> None:
        self._plan = plan
        self._at_once = ruleset.at_once
        self._has_tree = plan.has_tree
        self._columns = Columns(plan.columns)
        self._together = together_for(ruleset, plan.way)
        self._tag_check = TagCheck(ruleset, plan.has_tree)
        self._has_plugins = any(rule.is_plugin for rule in ruleset.rules)
        self._hiding = hiding_for(ruleset, plan) if plan.for_parser or plan.hidden else None
        self._locked = self._columns.missing
        if plan.tagged and self._hiding:  # That output has all ten columns, so there is room for the tags.
            self._locked -= set(TAGS)
        if self._hiding:
            self._locked |= {DEPS}

    def load(self, batch: Batch) -> Iterator[Loaded]:
        sentences = batch.split()
        tags = batch.tags.split() if batch.tags else None
        remaining = iter(turns(sentences.texts, self._together))
        while some := list(islice(remaining, self._at_once)):
            yield self._load(sentences, some, tags)

    def _load(self, sentences: Sentences, some: list[range], tags: Sentences | None) -> Loaded:
        loaded = Loaded(sentences, some, [])
        for number, turn in enumerate(loaded.turns):
            if len(turn) == 1:
                draft = self._sentence(sentences, turn[0], tags)
            else:
                draft = self._turn(sentences, turn, tags)
            if self._hiding:
                draft.rows = without_empty_nodes(draft)
                self._hiding.from_rules(draft.rows, self._has_tree)
            if self._has_plugins:
                draft.use_words()
            draft.history.index = number
            loaded.drafts.append(draft)
        return loaded

    def _sentence(self, sentences: Sentences, index: int, tags: Sentences | None) -> Draft:
        try:
            comments, rows, words = parse(sentences.texts[index], self._columns)
            draft = Draft(comments, rows, words, self._has_tree, self._locked)
            if self._has_tree:
                check_tree(draft)
            elif self._plan.guessed:
                _check_unparsed(draft)
            if tags:
                _take_tags(draft, tags.parsed(index))
            draft.history.skipped = self._tag_check.skipped_rules(draft.words)
        except (SentenceError, RuleError) as error:
            raise sentences.error(index, error) from None
        return draft

    def _turn(self, sentences: Sentences, turn: range, tags: Sentences | None) -> Draft:
        parts = [self._sentence(sentences, index, tags) for index in turn]
        draft = Draft(parts[0].comments, *concatenate(parts), self._has_tree, self._locked)
        if len(draft.words) > limits.WORDS_IN_SENTENCE:
            cause = SentenceError(f"this turn is over the limit of {limits.WORDS_IN_SENTENCE:,} words.")
            raise sentences.error(turn[0], cause)
        for part in parts:
            draft.history.journal += part.history.journal
            draft.history.skipped |= part.history.skipped
        draft.history.end_step(TAGGER)
        draft.history.edits.append(Join(0, [len(part.words) for part in parts]))
        draft.moved = True
        return draft


def _check_unparsed(sentence: Sentence) -> None:
    if sentence.is_parsed():
        word = next(word for word in sentence.words if word[HEAD] != "_" or word[DEPREL] != "_")
        raise SentenceError(
            "this sentence has a tree, but the first sentence has none. "
            "Give every sentence a tree, or ignore them all with --blind.",
            sentence.line_of(word),
        )


def _take_tags(draft: Draft, tagged: Sentence) -> None:
    for word, source in zip(draft.words, tagged.words, strict=True):
        for column in TAGS:
            draft.set(word, column, source[column])
    draft.history.end_step(TAGGER)
