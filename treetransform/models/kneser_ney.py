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


def estimate(sentences: Iterable[list[str]], order: int) -> Iterator[str]:
    """The lines of the ARPA file."""
    counts = _adjusted_counts(sentences, order)
    if not counts[0]:
        raise DataError("there are no sentences to make a language model from.")
    counts[0][(UNKNOWN,)] = 0
    chances: list[dict[Ngram, float]] = [{(): 1 / len(counts[0])}]
    backoff: dict[Ngram, float] = {}
    for level in counts:
        discounts = _discounts(level)
        totals: Counter[Ngram] = Counter()
        spared: dict[Ngram, float] = {}
        for ngram, count in level.items():
            totals[ngram[:-1]] += count
            spared[ngram[:-1]] = spared.get(ngram[:-1], 0) + discounts[min(count, 3)]
        backoff.update((context, mass / totals[context]) for context, mass in spared.items())
        shorter = chances[-1]
        chances.append(
            {
                ngram: (count - discounts[min(count, 3)]) / totals[ngram[:-1]]
                + backoff[ngram[:-1]] * shorter[ngram[1:]]
                for ngram, count in level.items()
            }
        )
    chances[1][(START,)] = 1.0
    yield "\\data\\"
    yield from (f"ngram {length}={len(chances[length])}" for length in range(1, order + 1))
    for length in range(1, order + 1):
        yield from ("", f"\\{length}-grams:")
        for ngram, chance in chances[length].items():
            line = f"{min(log10(chance), 0):.6f}\t{' '.join(ngram)}"
            yield line if length == order else f"{line}\t{log10(backoff.get(ngram, 1)):.6f}"
    yield from ("", "\\end\\")
