"""The small network that a detector puts on top of a frozen encoder, and how it learns."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random

import torch
from torch import Generator, Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, pad, relu
from torch.nn.utils.rnn import pad_sequence

from .batching import batches_by_length
from .detector_inputs import FACTS, LIKENESSES, OFFSETS, REACH, Inputs, batch_of

HIDDEN = 64
FILTERS = 16
FILTER_WORDS = 5
VECTOR_DROPOUT, DROPOUT = 0.5, 0.4
# Besides the wanted words, it learns the first and the last of each stretch, and the word after it.
OUTPUT_WEIGHTS = (1.0, 0.5, 0.5, 0.5)
FIRST_LOG_ODDS = -3.0

EPOCHS = 15
FEWEST_STEPS = 200
BATCH_WORDS = 400
LEARNING_RATE = 0.008
SHARE_OF_EMPTY = 0.4  # of the sentences with nothing to find, in each epoch


class Network(nn.Module):  # type: ignore[misc]  # Type checks do not follow torch.
    """A BiLSTM. Its weights are not set until `trained` or `load_state_dict` sets them."""

    def __init__(self, width: int) -> None:
        super().__init__()
        inputs = HIDDEN + FACTS + OFFSETS * LIKENESSES + 2 * FILTERS
        with torch.device("meta"):  # Torch would draw from the user's own random numbers.
            self.narrow = nn.Linear(width, HIDDEN)
            self.filters = nn.Linear(FILTER_WORDS * LIKENESSES, FILTERS)
            self.offset_bias = nn.Parameter(torch.empty(OFFSETS, FILTERS))
            self.onwards = nn.LSTM(inputs, HIDDEN, batch_first=True)
            self.backwards = nn.LSTM(inputs, HIDDEN, batch_first=True)
            self.output = nn.Linear(2 * HIDDEN, len(OUTPUT_WEIGHTS))
        self.to_empty(device="cpu")

    def forward(self, batch: Inputs, noise: Generator | None = None) -> Tensor:
        """Log odds: sentences by words by outputs. With `noise`, there is dropout."""
        # A whole sentence loses the same dimensions, or the neighbours would fill them in.
        vectors = batch.vectors * _dropout(batch.vectors[:, :1], VECTOR_DROPOUT, noise)
        narrowed = relu(self.narrow(vectors))
        narrowed = narrowed * _dropout(narrowed, DROPOUT, noise)
        words = torch.cat([narrowed, batch.facts, batch.likeness.flatten(2), *self._echoes(batch.likeness)], dim=2)
        # Each sentence is reversed within its own length, so that padding comes last in both directions.
        places, lengths = torch.arange(words.shape[1]), batch.is_word.sum(1, keepdim=True)
        reverse = torch.arange(len(words))[:, None], torch.where(places < lengths, lengths - 1 - places, places)
        states = torch.cat([self.onwards(words)[0], self.backwards(words[reverse])[0][reverse]], dim=2)
        scores: Tensor = self.output(states * _dropout(states, DROPOUT, noise))
        return scores

    def _echoes(self, likeness: Tensor) -> tuple[Tensor, Tensor]:
        """How well the words around each one match any earlier stretch, and any later one.

        The same filters serve every distance, so a few examples of a rough copy are enough.
        """
        edge = FILTER_WORDS // 2
        stretches = pad(likeness, (0, 0, 0, 0, edge, edge)).unfold(1, FILTER_WORDS, 1).flatten(3)
        matches = relu(self.filters(2 * stretches) + self.offset_bias)
        return matches[:, :, :REACH].max(2).values, matches[:, :, REACH + 1 :].max(2).values


def _dropout(like: Tensor, rate: float, noise: Generator | None) -> Tensor | float:
    return 1.0 if noise is None else (torch.rand(like.shape, generator=noise) > rate) / (1 - rate)


def trained(sentences: Sequence[Inputs], wanted: Sequence[list[bool]], seed: int) -> Network:
    noise = Generator().manual_seed(seed)
    network = _untrained(sentences[0].vectors.shape[1], noise)
    answers, weights = list(map(_answers, wanted)), torch.tensor(OUTPUT_WEIGHTS)
    batches = _batches(wanted, Random(seed))
    optimizer = torch.optim.AdamW(network.parameters(), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, LEARNING_RATE, total_steps=len(batches), pct_start=0.15, cycle_momentum=False
    )
    with _one_thread(), torch.enable_grad():
        for indexes in batches:
            batch = batch_of([sentences[index] for index in indexes])
            right = pad_sequence([answers[index] for index in indexes], batch_first=True)
            counted = batch.is_word[:, :, None] * weights
            loss = binary_cross_entropy_with_logits(network(batch, noise), right, counted, reduction="sum")
            optimizer.zero_grad()
            (loss / BATCH_WORDS).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            schedule.step()
    return network


def _untrained(width: int, noise: Generator) -> Network:
    network = Network(width)
    for layer in network.children():
        bound = (layer.in_features if isinstance(layer, nn.Linear) else HIDDEN) ** -0.5
        for weights in layer.parameters():
            nn.init.uniform_(weights, -bound, bound, generator=noise)
    nn.init.zeros_(network.offset_bias)
    nn.init.constant_(network.output.bias, FIRST_LOG_ODDS)
    return network


def _answers(wanted: list[bool]) -> Tensor:
    padded = torch.tensor([False, *wanted, False])
    before, own, after = padded[:-2], padded[1:-1], padded[2:]
    return torch.stack([own, own & ~before, own & ~after, before & ~own], dim=1).float()


def _batches(wanted: Sequence[list[bool]], random: Random) -> list[list[int]]:
    """The sentences of each step. A small treebank gets more epochs."""
    batches: list[list[int]] = []
    epochs = 0
    while epochs < EPOCHS or len(batches) < FEWEST_STEPS:
        chosen = [index for index, words in enumerate(wanted) if any(words) or random.random() < SHARE_OF_EMPTY]
        # With blurred lengths, each epoch has other batches.
        lengths = [len(wanted[index]) * random.uniform(0.85, 1.15) for index in chosen]
        epoch = [[chosen[place] for place in batch] for batch in batches_by_length(lengths, BATCH_WORDS)]
        random.shuffle(epoch)
        batches += epoch
        epochs += 1
    return batches


@contextmanager
def _one_thread() -> Iterator[None]:
    """More gain nothing at this size, and the weights would depend on their number."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
