"""What a detector's network is told of each word: its vector, its spelling, and how like its neighbours it is."""

from collections.abc import Container, Sequence
from typing import NamedTuple, Self

import torch
from torch import Tensor
from torch.nn.functional import normalize, pad
from torch.nn.utils.rnn import pad_sequence

from ..treebank.cells import ID
from ..treebank.sentence import Sentence
from .encoder import IN_CONTEXT
from .spoken_text import BREAKS_OFF, is_mark

REACH = 8  # neighbours on either side
OFFSETS = 2 * REACH + 1
LIKENESSES = 5  # the cosines of two vectors, and the three of `_compared`
FACTS = 6  # the five of `_spelling`, and the hint


class Scale(NamedTuple):
    """A few dimensions of an encoder dwarf the rest, so each is standardised."""

    mean: Tensor
    spread: Tensor

    @classmethod
    def of(cls, sentences: Sequence[Tensor]) -> Self:
        spread, mean = torch.std_mean(torch.cat(list(sentences)).float(), dim=0, correction=0)
        return cls(mean, spread.clamp(min=0.01))

    def standardised(self, vectors: Tensor) -> Tensor:
        return (vectors.float() - self.mean) / self.spread


class Inputs(NamedTuple):
    """For a sentence, or with a further first dimension for a batch."""

    vectors: Tensor  # words by width
    facts: Tensor  # words by FACTS
    likeness: Tensor  # words by OFFSETS by LIKENESSES
    is_word: Tensor  # false for padding


def inputs_of(sentence: Sentence, hinted: Container[str], vectors: Tensor) -> Inputs:
    forms = sentence.forms()
    facts = [[*_spelling(form), word[ID] in hinted] for form, word in zip(forms, sentence.words, strict=True)]
    likeness = torch.cat([_cosines(vectors), _compared([form.lower() for form in forms])], dim=2)
    likeness[:, REACH] = 0  # the word itself
    is_word = torch.ones(len(forms), dtype=torch.bool)
    return Inputs(vectors[:, IN_CONTEXT].clone(), torch.tensor(facts).float(), likeness, is_word)


def batch_of(sentences: Sequence[Inputs]) -> Inputs:
    return Inputs(*(pad_sequence(list(parts), batch_first=True) for parts in zip(*sentences, strict=True)))


def _spelling(form: str) -> list[bool]:
    breaks_off = form.endswith(BREAKS_OFF) and not is_mark(form)
    return [is_mark(form), breaks_off, len(form) == 1, len(form) == 2, form[:1].isupper()]


def _cosines(vectors: Tensor) -> Tensor:
    units = normalize(vectors, dim=2)
    around = pad(units, (0, 0, 0, 0, REACH, REACH))
    return torch.stack([(units * around[start : start + len(units)]).sum(2) for start in range(OFFSETS)], dim=1)


def _compared(forms: list[str]) -> Tensor:
    """Whether each neighbour is the same word, completes this one, or is a mark."""
    words = [(form, form.rstrip("-~") or form, is_mark(form)) for form in forms]
    nothing = [("", "", False)] * REACH
    around = nothing + words + nothing
    found = bytearray()
    for place, (form, stem, own_is_mark) in enumerate(words):
        for other, other_stem, other_is_mark in around[place : place + OFFSETS]:
            completes = other_stem != stem and other_stem.startswith(stem)
            found.extend((other == form and not own_is_mark, completes, other_is_mark))
    return torch.frombuffer(found, dtype=torch.uint8).view(len(forms), OFFSETS, -1).float()
