"""A biaffine parser and a tagger over word vectors: the network, its training, and the best tree."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy
import torch
from encoder_vectors import HAS_BFLOAT16, WIDTH, batches_by_length
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

INPUT, HIDDEN, ARC, LABEL = 256, 192, 192, 96
FARTHEST = 12  # longer arcs share one bias
DROPOUT = 0.3
LEARNING_RATE = 0.003
BATCH_WORDS = 500
PADDING = -100  # the answer that cross_entropy ignores
NEVER = -1e4


class Example(NamedTuple):
    """A sentence with its answers. Tags and labels are indexes; a head is an ID, and 0 is the root."""

    vectors: Tensor
    tags: Tensor
    heads: Tensor
    labels: Tensor


def _layer(inputs: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, outputs), nn.LeakyReLU(0.1), nn.Dropout(DROPOUT))


def _pick(states: Tensor, positions: Tensor) -> Tensor:
    return states[torch.arange(len(states))[:, None], positions]


class Network(nn.Module):
    """Its states have a row for each sentence. Position 0 is the root, so a word's position is its ID."""

    def __init__(self, tags: int, labels: int) -> None:
        super().__init__()
        self.mean = nn.Buffer(torch.zeros(WIDTH))
        self.deviation = nn.Buffer(torch.ones(WIDTH))
        self.dropout = nn.Dropout(DROPOUT)
        self.input = _layer(WIDTH, INPUT)
        self.root = nn.Parameter(torch.zeros(1, 1, INPUT))
        # One LSTM for each direction: on a CPU, that is much faster than a packed sequence.
        self.rightward = nn.LSTM(INPUT, HIDDEN, batch_first=True)
        self.leftward = nn.LSTM(INPUT, HIDDEN, batch_first=True)
        self.arc_dependent, self.arc_head = _layer(2 * HIDDEN, ARC), _layer(2 * HIDDEN, ARC)
        self.biaffine = nn.Linear(ARC, ARC)
        nn.init.zeros_(self.biaffine.weight)
        self.distance = nn.Parameter(torch.zeros(2 * FARTHEST + 1))
        self.label_dependent, self.label_head = _layer(2 * HIDDEN, LABEL), _layer(2 * HIDDEN, LABEL)
        self.label = nn.Linear(3 * LABEL, labels)
        self.tag = nn.Linear(2 * HIDDEN, tags)

    def states(self, sentences: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        """The state of each position, and whether it lies inside its sentence."""
        vectors = (pad_sequence(list(sentences), batch_first=True) - self.mean) / self.deviation
        inputs = torch.cat([self.root.expand(len(sentences), 1, INPUT), self.input(self.dropout(vectors))], 1)
        lengths = torch.tensor([len(sentence) for sentence in sentences])[:, None]
        positions = torch.arange(inputs.shape[1])
        inside = positions <= lengths
        mirrored = torch.where(inside, lengths - positions, positions)  # Padding stays at the end.
        rightward, _ = self.rightward(inputs)
        leftward, _ = self.leftward(_pick(inputs, mirrored))
        return self.dropout(torch.cat([rightward, _pick(leftward, mirrored)], 2)), inside

    def tag_scores(self, states: Tensor) -> Tensor:
        return self.tag(states[:, 1:])

    def arc_scores(self, states: Tensor, inside: Tensor) -> Tensor:
        """By sentence, word and the ID of its head."""
        scores = self.biaffine(self.arc_dependent(states[:, 1:])) @ self.arc_head(states).transpose(1, 2)
        positions = torch.arange(states.shape[1])
        offsets = positions - positions[1:, None]
        scores = scores + self.distance[offsets.clamp(-FARTHEST, FARTHEST) + FARTHEST]
        return scores.masked_fill(~inside[:, None] | (offsets == 0), NEVER)

    def label_scores(self, states: Tensor, heads: Tensor) -> Tensor:
        dependent, head = self.label_dependent(states[:, 1:]), self.label_head(_pick(states, heads))
        return self.label(torch.cat([dependent, head, dependent * head], 2))

    def loss(self, batch: Sequence[Example]) -> Tensor:
        vectors, *answers = zip(*batch, strict=True)
        tags, heads, labels = (pad_sequence(column, batch_first=True, padding_value=PADDING) for column in answers)
        states, inside = self.states(vectors)
        return (
            cross_entropy(self.tag_scores(states).flatten(0, 1), tags.flatten())
            + cross_entropy(self.arc_scores(states, inside).flatten(0, 1), heads.flatten())
            + cross_entropy(self.label_scores(states, heads.clamp(min=0)).flatten(0, 1), labels.flatten())
        )


def _endless_batches(examples: Sequence[Example], chance: random.Random) -> Iterator[list[Example]]:
    while True:
        lengths = [len(example.heads) * chance.uniform(0.85, 1.15) for example in examples]
        batches = list(batches_by_length(lengths, BATCH_WORDS))
        chance.shuffle(batches)
        for batch in batches:
            yield [examples[index] for index in batch]


def trained_network(examples: Sequence[Example], tags: int, labels: int, seed: int, steps: int) -> Network:
    torch.manual_seed(seed)
    network = Network(tags, labels)
    vectors = torch.cat([example.vectors for example in examples])
    network.mean.copy_(vectors.mean(0))
    network.deviation.copy_(vectors.std(0, correction=0).clamp(min=1e-3))
    optimizer = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, total_steps=steps)
    for batch in islice(_endless_batches(examples, random.Random(seed)), steps):
        optimizer.zero_grad()
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
            loss = network.loss(batch)
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimizer.step()
        schedule.step()
    return network.eval()


def best_tree(scores: numpy.ndarray) -> list[int]:
    """The heads of the best tree with one root. `scores` has a row for each word and a column for each head's ID."""
    square = numpy.vstack([numpy.zeros(len(scores) + 1), scores])
    numpy.fill_diagonal(square, -numpy.inf)
    heads = _arborescence(square)
    if (heads[1:] == 0).sum() > 1:
        # Now a second root costs more than any tree could gain by it.
        square[:, 0] -= len(square) * float(numpy.ptp(scores)) + 1
        heads = _arborescence(square)
    return heads[1:].tolist()


def _arborescence(scores: numpy.ndarray) -> numpy.ndarray:
    """Chu, Liu and Edmonds: take the best heads; make a cycle one node, solve that, and open the cycle again."""
    heads = scores.argmax(1)
    cycle = _cycle(heads.tolist())
    if not cycle:
        return heads
    rest = numpy.setdiff1d(numpy.arange(len(scores)), cycle)
    from_cycle = scores[numpy.ix_(rest, cycle)]
    into_cycle = scores[numpy.ix_(cycle, rest)] - scores[cycle, heads[cycle]][:, None]
    smaller = numpy.full((len(rest) + 1, len(rest) + 1), -numpy.inf)
    smaller[:-1, :-1] = scores[numpy.ix_(rest, rest)]
    smaller[:-1, -1] = from_cycle.max(1)
    smaller[-1, :-1] = into_cycle.max(0)
    *chosen, entry = _arborescence(smaller)
    for place, head in enumerate(chosen):
        heads[rest[place]] = rest[head] if head < len(rest) else cycle[from_cycle[place].argmax()]
    heads[cycle[into_cycle[:, entry].argmax()]] = rest[entry]
    return heads


def _cycle(heads: list[int]) -> list[int]:
    rooted = {0}
    for node in range(1, len(heads)):
        path: list[int] = []
        while node not in rooted:
            if node in path:
                return path[path.index(node) :]
            path.append(node)
            node = heads[node]
        rooted.update(path)
    return []
