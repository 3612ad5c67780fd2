"""A detector that reads forms through a pretrained encoder, and needs no tags. Importing this module loads torch."""

from collections.abc import Sequence
from typing import Self

import safetensors.torch
import torch
from torch import Tensor, nn

from ..errors import RuleError
from ..treebank.cells import ID
from ..treebank.sentence import Sentence
from .batching import batches_by_length
from .detector import Marked
from .detector_inputs import Inputs, Scale, batch_of, inputs_of
from .detector_network import Network, trained
from .encoder import IN_CONTEXT, Encoder, shared_encoder
from .folds import FOLDS, sentence_folds

FORMAT = 1
BATCH_WORDS = 2000
PROBE = ("We", "went", "to", ",", "to", "the", "shop", ".")  # Its vectors tell one encoder from another.
SAME_ENCODER = 0.95  # their least cosine. It leaves room for bfloat16.


class EncoderDetector:
    """The mean of one network for each fold. Each has left out its fold, and so gives that fold's held-out scores."""

    def __init__(self, encoder: Encoder, scale: Scale, networks: Sequence[Network]) -> None:
        self._encoder = encoder
        self._scale = scale
        self._networks = networks

    @classmethod
    def fit(
        cls, sentences: Sequence[Sentence], hints: Sequence[Marked], wanted: Sequence[Marked], encoder_name: str
    ) -> tuple[Self, list[list[float]]]:
        """The detector, and the scores that each sentence gets from a network that has not seen it."""
        encoder = shared_encoder(encoder_name)
        vectors = _vectors(encoder, sentences)
        scale = Scale.of(vectors)
        inputs = list(map(inputs_of, sentences, hints, map(scale.standardised, vectors)))
        answers = list(map(_are_marked, sentences, wanted))
        folds = sentence_folds(sentences)
        networks, scores = [], []
        for fold in range(FOLDS):
            seen = [index for index, own in enumerate(folds) if own != fold] or [0]  # There may be only one.
            networks.append(trained([inputs[index] for index in seen], [answers[index] for index in seen], seed=fold))
            scores += _log_odds(networks[-1:], [inputs[index] for index, own in enumerate(folds) if own == fold])
        return cls(encoder, scale, networks), scores

    @classmethod
    def load(cls, data: bytes, encoder_name: str) -> Self:
        encoder = shared_encoder(encoder_name)
        scale, networks, probe = _read(data)
        remedy = "Name the encoder that it was fitted on, or run fit again."
        if encoder.width != (width := probe.shape[-1]):
            raise RuleError(f"the detector needs width {width}, but {encoder_name!r} has {encoder.width}. {remedy}")
        then, now = (scale.standardised(own)[:, IN_CONTEXT].flatten() for own in (probe, *encoder.vectors([PROBE])))
        if not torch.cosine_similarity(then, now, dim=0) > SAME_ENCODER:
            raise RuleError(f"the detector was fitted on other weights than those of {encoder_name!r}. {remedy}")
        return cls(encoder, scale, networks)

    def save(self) -> bytes:
        """As safetensors."""
        tensors = {"format": torch.tensor(FORMAT), "probe": self._encoder.vectors([PROBE])[0], **self._scale._asdict()}
        return bytes(safetensors.torch.save(tensors | nn.ModuleList(self._networks).state_dict()))

    def predict(self, sentences: Sequence[Sentence], hints: Sequence[Marked]) -> list[list[float]]:
        """The log odds of each word."""
        vectors = map(self._scale.standardised, _vectors(self._encoder, sentences))
        return _log_odds(self._networks, list(map(inputs_of, sentences, hints, vectors)))


def _are_marked(sentence: Sentence, marked: Marked) -> list[bool]:
    return [word[ID] in marked for word in sentence.words]


def _vectors(encoder: Encoder, sentences: Sequence[Sentence]) -> list[Tensor]:
    return encoder.vectors([tuple(sentence.forms()) for sentence in sentences])


def _log_odds(networks: Sequence[Network], sentences: Sequence[Inputs]) -> list[list[float]]:
    lengths = [len(sentence.is_word) for sentence in sentences]
    found = {}
    for indexes in batches_by_length(lengths, BATCH_WORDS):
        batch = batch_of([sentences[index] for index in indexes])
        with torch.no_grad():
            scores = torch.stack([network(batch)[:, :, 0] for network in networks]).mean(0)
        for index, own in zip(indexes, scores.tolist(), strict=True):
            found[index] = own[: lengths[index]]
    return [found[index] for index in range(len(sentences))]


def _read(data: bytes) -> tuple[Scale, list[Network], Tensor]:
    """What `save` wrote. The last is the vectors of the probe."""
    try:
        tensors = safetensors.torch.load(data)
        if int(tensors.pop("format")) != FORMAT:
            raise RuleError(f"this version reads detectors of format {FORMAT}. Upgrade treetransform to read this one.")
        if not all(tensor.isfinite().all() for tensor in tensors.values()):
            raise ValueError("a weight is not a number")
        probe, scale = tensors.pop("probe"), Scale(tensors.pop("mean"), tensors.pop("spread"))
        width = probe.shape[-1]
        if probe.shape != (len(PROBE), 2, width) or {part.shape for part in scale} != {(2, width)}:
            raise ValueError("its sizes do not agree")
        networks = [Network(width) for _ in range(FOLDS)]
        nn.ModuleList(networks).load_state_dict(tensors)
    except (safetensors.SafetensorError, LookupError, RuntimeError, ValueError) as error:
        reason = f"it lacks {error}" if isinstance(error, KeyError) else " ".join(str(error).split())[:200]
        raise RuleError(f"the detector's safetensors file is damaged: {reason.rstrip('.')}. Run fit again.") from None
    return scale, networks, probe
