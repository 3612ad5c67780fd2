"""Word vectors from a frozen Hugging Face encoder. Importing this module loads torch."""

import os
from collections import OrderedDict
from collections.abc import Sequence
from itertools import chain
from math import ceil
from multiprocessing import parent_process
from threading import Lock
from typing import Any

import torch
from torch import Tensor

from ..errors import DataError, require
from .batching import batches_by_length

DEPTH = 2 / 3  # of the layers are run. Syntax is clearest in the middle of an encoder.
LONGEST_WINDOW = 512  # pieces
PIECES_OF_WORD = 32  # The start of a longer word tells enough.
BATCH_PIECES = 1000
MOST_PADDING = 32  # pieces, which cost about as much as another call
REMEMBERED_WORDS = 120_000  # A fit meets the same sentences for each rule and fold.
IN_CONTEXT, ALONE = 0, 1  # the two vectors of a word: from the last two layers that run, and from the embeddings

Forms = tuple[str, ...]
Window = list[list[int]]  # for each word, the numbers of its pieces


class Encoder:
    """Threads may share it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._lock = Lock()
        self._remembered: OrderedDict[Forms, Tensor] = OrderedDict()
        self._remembered_words = 0
        try:
            self._tokenizer, self._model = _load(name)
            self._before, self._after = _marks(self._tokenizer)
            self._room = _longest_input(self._tokenizer, self._model.config) - len(self._before + self._after)
            self.width: int = self._encode([("a",)])[0].shape[-1]
        except Exception as error:  # The hub, the files and the tokenisers each have their own.
            reason = str(error).strip().partition("\n")[0]
            raise DataError(
                f"the encoder {name!r} cannot be loaded: {reason}\nName an encoder like BERT, on the Hugging Face "
                "hub or in a folder, that has safetensors weights and needs no code of its own."
            ) from error

    def vectors(self, sentences: Sequence[Forms]) -> list[Tensor]:
        """For each sentence, a tensor of words by 2 by width."""
        _one_thread_in_workers()
        with self._lock:
            missing = [forms for forms in dict.fromkeys(sentences) if forms not in self._remembered]
            self._remembered.update(zip(missing, self._encode(missing), strict=True))
            self._remembered_words += sum(map(len, missing))
            found = [self._remembered[forms] for forms in sentences]
            for forms in sentences:
                self._remembered.move_to_end(forms)
            while self._remembered_words > REMEMBERED_WORDS:
                self._remembered_words -= len(self._remembered.popitem(last=False)[0])
        return found

    def _encode(self, sentences: Sequence[Forms]) -> list[Tensor]:
        pieces = self._pieces(sentences)
        cut = [_windows([pieces[form] for form in forms], self._room) for forms in sentences]
        windows = list(chain.from_iterable(cut))
        lengths = [sum(map(len, window)) + len(self._before + self._after) for window in windows]
        vectors: dict[int, Tensor] = {}
        for batch in batches_by_length(lengths, BATCH_PIECES, MOST_PADDING):
            vectors.update(zip(batch, self._read([windows[index] for index in batch]), strict=True))
        in_order = (vectors.pop(index) for index in range(len(windows)))
        return [torch.cat([next(in_order) for _ in own]) for own in cut]

    def _pieces(self, sentences: Sequence[Forms]) -> dict[str, list[int]]:
        forms = list(dict.fromkeys(chain.from_iterable(sentences)))
        if not forms:
            return {}
        found = self._tokenizer(forms, add_special_tokens=False, split_special_tokens=True)["input_ids"]
        unknown = [self._tokenizer.unk_token_id or 0]  # A tokeniser may drop all of a word, such as a soft hyphen.
        most = min(PIECES_OF_WORD, self._room)
        return {form: pieces[:most] or unknown for form, pieces in zip(forms, found, strict=True)}

    def _read(self, windows: list[Window]) -> list[Tensor]:
        rows = [torch.tensor([*self._before, *chain.from_iterable(window), *self._after]) for window in windows]
        padding = self._tokenizer.pad_token_id or 0
        pieces = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=padding)
        is_piece = torch.arange(pieces.shape[1]) < torch.tensor([[len(row)] for row in rows])
        layers = self._model(input_ids=pieces, attention_mask=is_piece.long(), output_hidden_states=True).hidden_states
        states = torch.stack([(layers[-2].float() + layers[-1].float()) / 2, layers[0].float()], dim=2)
        vectors = []
        for window, state in zip(windows, states[:, len(self._before) :], strict=True):
            sizes = list(map(len, window))
            words = torch.stack([word.mean(0) for word in state[: sum(sizes)].split(sizes)])
            largest = torch.finfo(torch.float16).max
            vectors.append(words.clamp(-largest, largest).half())  # Half the memory, and precise enough.
        return vectors


_shared: dict[str, Encoder] = {}
_loading = Lock()


def shared_encoder(name: str) -> Encoder:
    """A process loads each encoder once."""
    require("transformers", "encoder")
    _one_thread_in_workers()
    with _loading:
        if name not in _shared:
            _shared[name] = Encoder(name)
        return _shared[name]


def _one_thread_in_workers() -> None:
    """Before any work: they share the cores, and a forked one would wait for ever on its parent's threads."""
    if parent_process():
        torch.set_num_threads(1)


def has_bfloat16() -> bool:
    """Without the processor's own instructions, it is slower than float32."""
    if not hasattr(torch.cpu, "get_capabilities"):  # An older torch does not tell.
        return False
    capabilities = torch.cpu.get_capabilities()
    return any(capabilities.get(name) for name in ("avx512_bf16", "amx_bf16"))


def _load(name: str) -> tuple[Any, Any]:
    """The tokeniser, and the layers that are used. No code of the encoder's runs, and no pickle is read."""
    if (os.path.isabs(name) or name.startswith((".", "~"))) and not os.path.isdir(name):
        raise ValueError("there is no such folder.")
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")  # Its threads do not survive a fork.
    os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "true")  # It would ask the hub to convert a pickle.
    transformers = require("transformers", "encoder")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
    if config.is_encoder_decoder or not getattr(config, "num_hidden_layers", 0):
        raise ValueError("it is another kind of model.")
    config.num_hidden_layers = ceil(config.num_hidden_layers * DEPTH)
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False, add_prefix_space=True)
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise ValueError("its tokeniser has no vocabulary.")
    model, loading = transformers.AutoModel.from_pretrained(
        name,
        config=config,
        trust_remote_code=False,
        use_safetensors=True,
        attn_implementation="eager",  # A configuration could otherwise name a kernel to fetch.
        dtype=torch.bfloat16 if has_bfloat16() else torch.float32,
        output_loading_info=True,
    )
    if missing := sorted(key for key in loading["missing_keys"] if "pooler" not in key):
        raise ValueError(f"it has no weights for {missing[0]}.")
    return tokenizer, model.eval().requires_grad_(False)


def _marks(tokenizer: Any) -> tuple[list[int], list[int]]:
    """The special pieces that go before a text, and after it."""
    found = tokenizer("a", return_special_tokens_mask=True)
    pieces, is_special = found["input_ids"], found["special_tokens_mask"]
    return pieces[: is_special.index(0)], pieces[len(pieces) - is_special[::-1].index(0) :]


def _longest_input(tokenizer: Any, config: Any) -> int:
    positions = getattr(config, "max_position_embeddings", 0) - 2  # RoBERTa counts from 2.
    return int(min(LONGEST_WINDOW, tokenizer.model_max_length, positions if positions > 0 else LONGEST_WINDOW))


def _windows(words: Window, room: int) -> list[Window]:
    """A sentence, cut between words wherever it is too long for the encoder."""
    windows: list[Window] = [[]]
    left = room
    for word in words:
        if len(word) > left:
            windows.append([])
            left = room
        windows[-1].append(word)
        left -= len(word)
    return windows
