"""Voting on parses and finding sentences, from Python."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict, TypeVar, Unpack, overload

from ..errors import UsageError
from ..evaluation import select
from ..evaluation import vote as voting
from ..treebank.reader import Source
from ..treebank.sentence import Sentence
from ..treebank.values import as_list, as_source, like

if TYPE_CHECKING:
    from conllu import TokenList

Text: TypeAlias = "str | os.PathLike[str]"
Treebank: TypeAlias = "Text | bytes | Sentence | TokenList | Iterable[Sentence | TokenList]"
PatternLike: TypeAlias = str | Mapping[str, Any] | None
One = TypeVar("One", Sentence, "TokenList")


@overload
def vote(parses: Iterable[Text], *, several_roots: bool = False) -> str: ...
@overload
def vote(parses: Iterable[bytes], *, several_roots: bool = False) -> bytes: ...
@overload
def vote(parses: Iterable[One], *, several_roots: bool = False) -> One: ...
@overload
def vote(parses: Iterable[Iterable[One]], *, several_roots: bool = False) -> list[One]: ...
def vote(parses: Iterable[Treebank], *, several_roots: bool = False) -> Treebank:
    """The best tree for each sentence, from a list of parses of one text.

    The first parse wins ties, and gives the result its other columns and its kind.
    """
    if _is_single(parses):
        raise UsageError("vote takes a list of parses, such as [first, second, third].")
    given = [as_list(parse) for parse in parses]
    if not given:
        raise UsageError("there are no parses to vote on.")
    text = "".join(voting.vote(_sources(given, "parses"), several_roots))
    voted: Treebank = like(given[0], text)
    return voted


class _Conditions(TypedDict, total=False):
    length: select.Length | None
    order: str | Iterable[str]
    agree: Text | bytes | Iterable[Treebank]
    disagree: Text | bytes | Iterable[Treebank]
    mean_length: float | None
    sample: int | None
    limit: int | None
    seed: int


@overload
def find(sentences: Text, pattern: PatternLike = None, **conditions: Unpack[_Conditions]) -> str: ...
@overload
def find(sentences: bytes, pattern: PatternLike = None, **conditions: Unpack[_Conditions]) -> bytes: ...
@overload
def find(
    sentences: One | Iterable[One], pattern: PatternLike = None, **conditions: Unpack[_Conditions]
) -> list[One]: ...
def find(
    sentences: Treebank,
    pattern: PatternLike = None,
    *,
    length: select.Length | None = None,
    order: str | Iterable[str] = (),
    agree: Text | bytes | Iterable[Treebank] = (),
    disagree: Text | bytes | Iterable[Treebank] = (),
    mean_length: float | None = None,
    sample: int | None = None,
    limit: int | None = None,
    seed: int = 0,
) -> Treebank:
    """The sentences that meet all the conditions given, in their order and of the kind that was given.

    Some word must match `pattern`, which is YAML text or a dict, as in a rule file. `length` is in words: 7,
    (5, 20) with both ends included, a range, or "5-20". Some clause must have an `order`, such as "SOV". `agree` and
    `disagree` are lists of other parses, which must have the same tree and another tree. Of the sentences that
    pass, some are dropped to reach `mean_length`, then `sample` are drawn at random, and the first `limit` are kept.
    """
    sentences = as_list(sentences)
    criteria = select.Criteria(
        pattern=select.as_pattern(pattern),
        lengths=select.as_lengths(length),
        orders=select.as_orders(order),
        agree=_other_parses(agree, "agree"),
        disagree=_other_parses(disagree, "disagree"),
        mean_length=mean_length,
        sample=sample,
        limit=limit,
        seed=seed,
    )
    text = "".join(select.as_conllu(select.find(as_source(sentences), criteria)))
    found: Treebank = like(sentences, text, one_for_one=False)
    return found


def _is_single(value: object) -> bool:
    """Whether this is one parse, though it may be iterable. Each item of a list counts as a parse of its own."""
    return isinstance(value, str | bytes | os.PathLike | Sentence) or hasattr(value, "serialize")


def _other_parses(parses: Any, argument: str) -> list[Source]:
    if _is_single(parses):
        return _sources([parses], argument)
    return _sources(parses, argument)


def _sources(parses: Iterable[Treebank], argument: str) -> list[Source]:
    sources = [as_source(parse) for parse in parses]
    for index, source in enumerate(sources):
        if source.path is None:  # Errors would call them all "input".
            source.name = f"{argument}[{index}]"
    return sources
