"""Voting on parses finding sentences and counting matches, from Python."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict, Unpack, overload

from conllu import TokenList

from ..errors import UsageError
from ..evaluation import select
from ..evaluation import vote as voting
from ..evaluation.counting import Group, count_by
from ..treebank.reader import Source
from .sentence import Sentence
from .values import Given, Input, Kind, Output, Text, as_source

PatternLike = str | Mapping[str, Any] | None


@overload
def vote(parses: Iterable[Text], *, several_roots: bool = False) -> str: ...
@overload
def vote(parses: Iterable[Kind], *, several_roots: bool = False) -> Kind: ...
@overload
def vote(parses: Iterable[Input], *, several_roots: bool = False) -> Output: ...
def vote(parses: Iterable[Input], *, several_roots: bool = False) -> Output:
    """The best tree for each sentence, from a list of parses of one text.

    The first parse wins ties, and gives the result its other columns and its kind.
    """
    if _is_single(parses):
        raise UsageError("vote takes a list of parses, such as [first, second, third].")
    given = [Given(parse) for parse in parses]
    if not given:
        raise UsageError("there are no parses to vote on.")
    text = "".join(voting.vote(_sources(given, "parses"), several_roots))
    return given[0].one_if_one(text)


class _Conditions(TypedDict, total=False):
    length: select.Length | None
    order: str | Iterable[str]
    agree: Text | bytes | Iterable[Input]
    disagree: Text | bytes | Iterable[Input]
    mean_length: float | None
    sample: int | None
    limit: int | None
    seed: int


@overload
def find(sentences: Text, pattern: PatternLike = None, **conditions: Unpack[_Conditions]) -> str: ...
@overload
def find(sentences: Kind, pattern: PatternLike = None, **conditions: Unpack[_Conditions]) -> Kind: ...
@overload
def find(sentences: Input, pattern: PatternLike = None, **conditions: Unpack[_Conditions]) -> Output: ...
def find(
    sentences: Input,
    pattern: PatternLike = None,
    *,
    length: select.Length | None = None,
    order: str | Iterable[str] = (),
    agree: Text | bytes | Iterable[Input] = (),
    disagree: Text | bytes | Iterable[Input] = (),
    mean_length: float | None = None,
    sample: int | None = None,
    limit: int | None = None,
    seed: int = 0,
) -> Output:
    """The sentences that meet all the conditions given, in their order and of the kind that was given.

    Some word must match `pattern`, which is YAML text or a dict, as in a rule file. `length` is in words: 7,
    (5, 20) with both ends included, a range, or "5-20". Some clause must have an `order`, such as "SOV". `agree` and
    `disagree` are lists of other parses, which must have the same tree and another tree. Of the sentences that
    pass, some are dropped to reach `mean_length`, then `sample` are drawn at random, and the first `limit` are kept.
    """
    given = Given(sentences)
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
    text = "".join(select.as_conllu(select.find(given.source(), criteria)))
    return given.same_kind(text)


def count(
    sentences: Input | Mapping[str, Input] | Iterable[os.PathLike[str]],
    pattern: PatternLike = None,
    *,
    by: str | Iterable[str],
    length: select.Length | None = None,
    order: str | Iterable[str] = (),
) -> list[Group]:
    """The matches of a pattern, counted by fields such as "upos", "feats.Case" or "verb.lemma": a dict for each group.

    Several treebanks are a list of Paths, or a dict from names to sentences. `length` and `order` are as in `find`.
    """
    criteria = select.Criteria(select.as_pattern(pattern), select.as_lengths(length), select.as_orders(order))
    return count_by(_treebanks(sentences), criteria, by.split() if isinstance(by, str) else list(by))


def _treebanks(given: Any) -> dict[str, Source]:
    if isinstance(given, Mapping):
        return {str(name): as_source(sentences) for name, sentences in given.items()}
    if isinstance(given, Iterable) and not _is_single(given):
        given = list(given)
        if given and all(isinstance(item, os.PathLike) for item in given):
            return {os.fspath(path): Source(path) for path in given}
    return {"input": as_source(given)}


def _is_single(value: object) -> bool:
    """Whether this is one parse, though it may be iterable. Each item of a list counts as a parse of its own."""
    return isinstance(value, str | bytes | os.PathLike | Sentence | TokenList)


def _other_parses(parses: Any, argument: str) -> list[Source]:
    if _is_single(parses):
        return _sources([Given(parses)], argument)
    return _sources(map(Given, parses), argument)


def _sources(parses: Iterable[Given], argument: str) -> list[Source]:
    sources = [parse.source() for parse in parses]
    for index, source in enumerate(sources):
        if source.path is None:  # Errors would call them all "input".
            source.name = f"{argument}[{index}]"
    return sources
