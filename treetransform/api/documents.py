"""Gives the documents of spaCy and Stanza the trees that come through the rules."""

from collections.abc import Sequence
from typing import Any

from ..engine.missing_tags import tags_read
from ..parsers import spacy_docs
from ..parsers.base import Parser
from ..parsers.documents import Library
from ..pipeline.cleaning import Cleaner
from ..pipeline.documents import changes_for, with_whole_disfluencies
from ..pipeline.pipeline import Pipeline
from ..rulefiles.ruleset import RuleSet
from .fluent import Fluent, fluent


def cleaner_for(ruleset: RuleSet, tagger: Parser) -> Cleaner:
    """Tagging costs far more than cleaning, so it is done only for rules that read tags."""
    reads_tags = any(tags_read(rule, has_tree=False) for rule in ruleset.for_cleaning().rules)
    return Cleaner(ruleset, tagger if reads_tags else None)


def set_trees(documents: Sequence[Any], library: Library, pipeline: Pipeline) -> None:
    for document, changes in zip(documents, changes_for(list(map(library.read, documents)), pipeline), strict=True):
        library.write(document, changes)


def annotate_docs(docs: Sequence[Any], cleaner: Cleaner, pipeline: Pipeline | None) -> None:
    """spaCy's get their fluent text too. Their sentences follow from their trees, so two may become one."""
    spacy_docs.add_extensions()
    texts = [doc.text for doc in docs]
    analyses = []
    for doc, text, cleaned in zip(docs, texts, fluent(cleaner, texts), strict=True):
        removed = _removed_tokens(doc, text, cleaned)
        spacy_docs.set_fluent(doc, cleaned.text, removed)
        if pipeline:
            analyses.append(with_whole_disfluencies(spacy_docs.read(doc), removed))
    if pipeline:
        for doc, changes in zip(docs, changes_for(analyses, pipeline), strict=True):
            spacy_docs.write(doc, changes)


def _removed_tokens(doc: Any, text: str, cleaned: Fluent) -> dict[int, str]:
    """A token of which a part stays is not among them."""
    if not cleaned.removed:
        return {}
    rules = {offset: str(span.rule) for span in cleaned.removed for offset in range(span.start, span.end)}
    return {
        token.i: rules[token.idx]
        for token in doc
        if token.idx in rules
        and all(at in rules or text[at].isspace() for at in range(token.idx, token.idx + len(token)))
    }
