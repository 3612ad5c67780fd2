"""Checks a Hugging Face encoder before Stanza loads it."""

from ..errors import ParserError, require

_LEAST_LAYERS = 3  # Stanza mixes the last four states, of which the embeddings can be one.


def check_encoder(name: str) -> None:
    """Left to itself, Stanza would offer to run the code that comes with an encoder."""
    transformers = require("transformers", "encoder")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
        transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    except Exception as error:  # The hub, the files and the tokenisers each have their own.
        reason = str(error).partition("\n")[0]
        raise ParserError(
            f"the encoder {name!r} cannot be loaded: {reason}\n"
            "Name a model on the Hugging Face hub, or a folder, that needs no code of its own."
        ) from error
    is_known = type(config) in transformers.MODEL_MAPPING
    if not is_known or config.is_encoder_decoder or getattr(config, "num_hidden_layers", 0) < _LEAST_LAYERS:
        raise ParserError(f"Stanza cannot use {name!r}. Name an encoder like BERT, of {_LEAST_LAYERS} layers or more.")
