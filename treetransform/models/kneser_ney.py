"""Estimates an interpolated modified Kneser-Ney language model (Chen and Goodman, 1998) in ARPA format."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import log10

from ..errors import DataError

Ngram = tuple[str, ...]
START, END, UNKNOWN = "<s>", "</s>", "<unk>"
_RESERVED = (START, END, UNKNOWN, "<UNK>")  # KenLM takes both spellings for the unknown word.
FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)  # for text too small or too regular to estimate them


def token(form: str) -> str:
    """A form as a language model sees it: no spaces, and never one of the model's own symbols."""
    joined = "_".join(form.split())
    if not joined or joined in _RESERVED:
        return f"_{joined}"
    return joined


def _adjusted_counts(sentences: Iterable[list[str]], order: int) -> list[Counter[Ngram]]:
    """The longest n-grams, and those that start a sentence, count occurrences; others count left contexts."""
    counts: list[Counter[Ngram]] = [Counter() for _ in range(order)]
    for forms in sentences:
        words = (START, *map(token, forms), END)
        counts[-1].update(zip(*(words[offset:] for offset in range(order)), strict=False))
        for length in range(2, min(order, len(words) + 1)):
            counts[length - 1][words[:length]] += 1
    for length in range(order - 1, 0, -1):
        counts[length - 1].update(ngram[1:] for ngram in counts[length])
    del counts[0][(START,)]
    return counts


def _discounts(counts: Counter[Ngram]) -> tuple[float, ...]:
    seen = Counter(counts.values())
    if not (seen[1] and seen[2] and seen[3]):
        return FALLBACK_DISCOUNTS
    scale = seen[1] / (seen[1] + 2 * seen[2])
    discounts = [count - (count + 1) * scale * seen[count + 1] / seen[count] for count in (1, 2, 3)]
    return (0.0, *discounts) if min(discounts) > 0 else FALLBACK_DISCOUNTS


def _interpolate(
    counts: Counter[Ngram], shorter: dict[Ngram, float], backoff: dict[Ngram, float]
) -> dict[Ngram, float]:
    """The chances of the n-grams of one length. The weights of their contexts are added to `backoff`."""
    discounts = _discounts(counts)
    totals: Counter[Ngram] = Counter()
    spared: dict[Ngram, float] = {}
    for ngram, count in counts.items():
        context = ngram[:-1]
        totals[context] += count
        spared[context] = spared.get(context, 0) + discounts[min(count, 3)]
    for context, mass in spared.items():
        backoff[context] = mass / totals[context]
    chances = {}
    for ngram, count in counts.items():
        context = ngram[:-1]
        own = (count - discounts[min(count, 3)]) / totals[context]
        chances[ngram] = own + backoff[context] * shorter[ngram[1:]]
    return chances


def estimate(sentences: Iterable[list[str]], order: int) -> Iterator[str]:
    """The lines of the ARPA file."""
    counts = _adjusted_counts(sentences, order)
    if not counts[0]:
        raise DataError("there are no sentences to make a language model from.")
    counts[0][(UNKNOWN,)] = 0
    chances: list[dict[Ngram, float]] = [{(): 1 / len(counts[0])}]  # by the length of the n-grams
    backoff: dict[Ngram, float] = {}
    for level in counts:
        chances.append(_interpolate(level, chances[-1], backoff))
    chances[1][(START,)] = 1.0
    yield from _arpa_lines(chances, backoff, order)


def _arpa_lines(chances: list[dict[Ngram, float]], backoff: dict[Ngram, float], order: int) -> Iterator[str]:
    yield "\\data\\"
    yield from (f"ngram {length}={len(chances[length])}" for length in range(1, order + 1))
    for length in range(1, order + 1):
        yield from ("", f"\\{length}-grams:")
        for ngram, chance in chances[length].items():
            line = f"{min(log10(chance), 0):.6f}\t{' '.join(ngram)}"
            if length < order:
                line += f"\t{log10(backoff.get(ngram, 1)):.6f}"
            yield line
    yield from ("", "\\end\\")
