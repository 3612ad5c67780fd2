"""Word vectors from a frozen encoder, worked out once for each distinct sentence and kept on disk."""

import hashlib
import json
import os
import sqlite3
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy
import torch

ENCODER = "FacebookAI/xlm-roberta-base"
FIRST_LAYER, LAST_LAYER = 5, 8
WIDTH = 768
WINDOW = 510  # the most pieces that the encoder reads at once, besides the marks at either end
BATCH_PIECES = 1000
HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))  # It is much faster, where the processor has it.
CACHE_VARIABLE = "TREETRANSFORM_ENCODER_CACHE"

Forms = tuple[str, ...]
Pieces = list[list[int]]  # for each word, the numbers of its pieces


def batches_by_length(lengths: Sequence[float], size: int) -> Iterator[list[int]]:
    """Indexes of items of similar length, in batches that come to at most `size` with their padding."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > size:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


class Encoder:
    """A word is the mean of the layers from FIRST_LAYER to LAST_LAYER, over its pieces."""

    def __init__(self) -> None:
        import transformers  # It takes seconds, and a run that the cache can serve never needs it.

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self._tokenizer: Any = transformers.AutoTokenizer.from_pretrained(ENCODER)
        precision = torch.bfloat16 if HAS_BFLOAT16 else torch.float32
        self._model: Any = transformers.AutoModel.from_pretrained(
            ENCODER, num_hidden_layers=LAST_LAYER, add_pooling_layer=False, dtype=precision
        ).eval()

    def encode(self, sentences: Sequence[Forms]) -> list[numpy.ndarray]:
        windows = [(number, window) for number, forms in enumerate(sentences) for window in self._windows(forms)]
        lengths = [sum(map(len, window)) + 2 for _, window in windows]
        vectors: dict[int, numpy.ndarray] = {}
        for batch in batches_by_length(lengths, BATCH_PIECES):
            vectors.update(zip(batch, self._read([windows[index][1] for index in batch]), strict=True))
        parts: list[list[numpy.ndarray]] = [[] for _ in sentences]
        for index, (number, _) in enumerate(windows):
            parts[number].append(vectors[index])
        return [numpy.concatenate(part) for part in parts]

    def _windows(self, forms: Forms) -> list[Pieces]:
        """The sentence, cut between words wherever it is too long for the encoder."""
        windows: list[Pieces] = [[]]
        room = WINDOW
        for pieces in self._tokenizer(list(forms), add_special_tokens=False, split_special_tokens=True)["input_ids"]:
            word = pieces[:WINDOW] or [self._tokenizer.unk_token_id]
            if len(word) > room:
                windows.append([])
                room = WINDOW
            windows[-1].append(word)
            room -= len(word)
        return windows

    @torch.inference_mode()
    def _read(self, windows: list[Pieces]) -> list[numpy.ndarray]:
        start, end, padding = self._tokenizer.cls_token_id, self._tokenizer.sep_token_id, self._tokenizer.pad_token_id
        rows = [torch.tensor([start, *(piece for word in window for piece in word), end]) for window in windows]
        pieces = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=padding)
        layers = self._model(pieces, attention_mask=pieces != padding, output_hidden_states=True).hidden_states
        states = torch.stack(layers[FIRST_LAYER : LAST_LAYER + 1]).float().mean(0)
        vectors = []
        for window, state in zip(windows, states, strict=True):
            sizes = [len(word) for word in window]
            words = state[1 : 1 + sum(sizes)].split(sizes)
            vectors.append(torch.stack([word.mean(0) for word in words]).half().numpy())
        return vectors


class WordVectors:
    """The encoder behind a cache. The cache is an SQLite file, so several processes may share it."""

    def __init__(self) -> None:
        folder = Path(os.environ.get(CACHE_VARIABLE) or Path.home() / ".cache/treetransform")
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"{ENCODER.replace('/', '-')}-{FIRST_LAYER}-{LAST_LAYER}.sqlite"
        self._cache = sqlite3.connect(path, timeout=600, check_same_thread=False)
        self._cache.execute("PRAGMA synchronous = OFF")
        self._cache.execute("CREATE TABLE IF NOT EXISTS vectors (sentence BLOB PRIMARY KEY, words BLOB)")

    @cached_property
    def _encoder(self) -> Encoder:
        return Encoder()

    def of(self, sentences: Sequence[Forms]) -> list[torch.Tensor]:
        """For each sentence, a matrix with a row for each word."""
        stored = {forms: self._look_up(forms) for forms in sentences}
        missing = [forms for forms, data in stored.items() if not data]
        if missing:
            for forms, vectors in zip(missing, self._encoder.encode(missing), strict=True):
                stored[forms] = vectors.tobytes()
            with self._cache:
                rows = [(_key(forms), stored[forms]) for forms in missing]
                self._cache.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
        return [_matrix(stored[forms]) for forms in sentences]

    def _look_up(self, forms: Forms) -> bytes:
        rows = self._cache.execute("SELECT words FROM vectors WHERE sentence = ?", (_key(forms),)).fetchall()
        return rows[0][0] if rows else b""


def _key(forms: Forms) -> bytes:
    return hashlib.sha256(json.dumps(forms).encode()).digest()


def _matrix(data: bytes) -> torch.Tensor:
    return torch.from_numpy(numpy.frombuffer(data, numpy.float16).astype(numpy.float32)).view(-1, WIDTH)
