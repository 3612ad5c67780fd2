"""Trains one UDPipe model. It runs as a script of its own, as UDPipe holds the GIL and cannot be interrupted.

Arguments: the treebank, the model to write, the tagger's options and the parser's. "none" leaves one out.
"""

import sys
from pathlib import Path


def main(treebank: str, model: str, tagger_options: str, parser_options: str) -> None:
    from ufal import udpipe

    reader = udpipe.InputFormat.newConlluInputFormat()
    reader.setText(Path(treebank).read_bytes().decode())
    sentences, error = udpipe.Sentences(), udpipe.ProcessingError()
    while reader.nextSentence(sentence := udpipe.Sentence(), error):
        sentences.append(sentence)
    if error.occurred():
        sys.exit(error.message)
    held_out = udpipe.Sentences()
    data = udpipe.Trainer.train(
        "morphodita_parsito", sentences, held_out, "none", tagger_options, parser_options, error
    )
    if error.occurred():
        sys.exit(error.message)
    Path(model).write_bytes(data)
    if parser_options != "none" and len(sentences):
        # A model whose training diverged crashes at its first use. Better here than in the user's process.
        udpipe.Model.load(model).parse(max(sentences, key=lambda sentence: len(sentence.words)), "")


if __name__ == "__main__":
    main(*sys.argv[1:])
