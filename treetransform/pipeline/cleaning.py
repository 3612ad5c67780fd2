"""`clean`: the fluent text of utterances. It needs no parser."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple
from unicodedata import is_normalized, normalize

from ..edits.draft import Draft
from ..edits.marks import stretches
from ..engine.parallel import ALONE, Workers, ordered_map
from ..engine.removals import Removals, Removed
from ..engine.summary import Summary
from ..errors import RuleError, SentenceError
from ..parsers.base import Parser
from ..rulefiles.ruleset import RuleSet
from ..transcripts.utterance import Cut, Utterance
from ..treebank.cells import DEPREL, DEPS, FORM, HEAD, ID, MISC, TAGS, Row, numerals
from ..treebank.reader import Source
from ..treebank.sentence import Sentence
from .cuts import cuts_for
from .sentence_ends import sentence_ranges
from .storage import InMemory
from .tagging import tag
from .tokens import Span, compiled, plain_forms, plain_places
from .utterances import misc_items

_AT_ONCE = 500  # utterances
_SHORTEST = 5  # tokens of a sentence that the rules take alone


class Cleaned(NamedTuple):
    """What goes from one utterance."""

    spans: list[tuple[Span, str]]  # of neighbouring words that one rule took, with its name
    cuts: list[Cut]


class Cleaner:
    """It keeps nothing between calls, so threads may share it."""

    def __init__(self, ruleset: RuleSet, tagger: Parser | None = None) -> None:
        self._removals = Removals(ruleset)
        self._patterns = compiled(ruleset.settings.keep_whole)
        self._tagger = tagger

    def new_summary(self) -> Summary:
        summary = self._removals.new_summary()
        summary.totals["utterances_read"] = 0
        return summary

    def clean(self, utterances: Iterable[Utterance], summary: Summary, workers: Workers = ALONE) -> Iterator[Cleaned]:
        remaining = iter(utterances)
        batches = iter(lambda: list(islice(remaining, _AT_ONCE)), [])
        for cleaned, counts in ordered_map(self, batches, ALONE if self._tagger else workers):
            summary.add(counts)
            yield from cleaned

    def __call__(self, batch: list[Utterance]) -> tuple[list[Cleaned], Summary]:
        summary = Summary()
        forms = [plain_forms(utterance.text, self._patterns) for utterance in batch]
        sentences = list(map(_sentence, batch, forms))
        if self._tagger:
            _tag(sentences, self._tagger)
        removed = self.removed(sentences, summary)
        words = sum(map(len, forms))
        summary.totals.update(utterances_read=len(batch), words_read=words)
        summary.totals["words_written"] = words - sum(map(len, removed))
        return list(map(_cleaned, batch, forms, removed)), summary

    def removed(self, sentences: Sequence[Sentence], summary: Summary) -> list[Removed]:
        """For utterances that have their words already. They stay as they are."""
        passages = [(index, part) for index, sentence in enumerate(sentences) for part in _passages(sentence.forms())]
        drafts = [_unparsed(sentences[index], part) for index, part in passages]

        def locate(draft: Draft, error: SentenceError | RuleError) -> Exception:
            sentence = sentences[passages[draft.history.index][0]]
            return type(error)(f"utterance {sentence.meta('sent_id') or ''}: {error}")

        removed: list[Removed] = [{} for _ in sentences]
        for (index, part), own in zip(passages, self._removals.of(drafts, summary, locate), strict=True):
            for place, rule in own.items():
                removed[index][part.start + place] = rule
        return removed


def _sentence(utterance: Utterance, forms: list[str]) -> Sentence:
    names = numerals(len(forms))
    words = [[name, form, "_", "_", "_", "_", "_", "_", "_", "_"] for name, form in zip(names, forms, strict=True)]
    if not is_normalized("NFC", utterance.text):
        for word in words:
            word[FORM] = normalize("NFC", word[FORM])
    if utterance.disfluencies:
        for word, items in zip(words, misc_items(utterance, plain_places(utterance.text, forms)), strict=True):
            word[MISC] = "|".join(items) or "_"
    comments = [f"# {key} = {value}" for key, value in utterance.comments.items()]
    return Sentence([f"# sent_id = {utterance.number}", *comments], words, words)


def _tag(sentences: list[Sentence], tagger: Parser) -> None:
    source = tag(Source("".join(sentence.to_conllu() for sentence in sentences).encode()), tagger, InMemory())
    found = [tagged for batch in source.batches() if batch.tags for tagged in Source(batch.tags.data).sentences()]
    for sentence, tagged in zip(sentences, found, strict=True):
        for word, theirs in zip(sentence.words, tagged.words, strict=True):
            for column in TAGS:
                word[column] = theirs[column]


def _passages(forms: list[str]) -> list[range]:
    """The sentences. No rule empties one, so a short one, such as "Um.", goes with its neighbour."""
    passages: list[range] = []
    for part in sentence_ranges(forms):
        if passages and min(len(passages[-1]), len(part)) < _SHORTEST:
            part = range(passages.pop().start, part.stop)
        passages.append(part)
    return passages


def _unparsed(sentence: Sentence, part: range) -> Draft:
    words: list[Row] = [list(word) for word in sentence.words[part.start : part.stop]]
    for name, word in zip(numerals(len(words)), words, strict=True):
        word[ID] = name
        word[HEAD] = word[DEPREL] = word[DEPS] = "_"
    return Draft(sentence.comments, words, words, has_tree=False)


def _cleaned(utterance: Utterance, forms: list[str], removed: Removed) -> Cleaned:
    if not removed:
        return Cleaned([], [])
    words = plain_places(utterance.text, forms)
    spans = []
    for stretch in stretches(removed):
        for rule, group in groupby(stretch, removed.__getitem__):
            places = list(group)
            spans.append((Span(words[places[0]].start, words[places[-1]].end), rule))
    return Cleaned(spans, cuts_for(utterance.text, words, removed))
