"""A small Stanza biaffine parser as a pair of commands, to see whether the gains outlive UDPipe.

usage: stanza_parser.py train INPUT MODEL [STEPS]
       stanza_parser.py parse INPUT MODEL OUTPUT
"""

import sys
from pathlib import Path

from stanza.models import parser

SMALL = """--lang xx --shorthand xx_small --no_pretrain --no_char --cpu --hidden_dim 128 --num_layers 2
--deep_biaff_hidden_dim 128 --batch_size 600 --dropout 0.33 --augment_nopunct 0"""


def main(task, source, model, *rest):
    model = Path(model).resolve()
    common = [*SMALL.split(), "--save_dir", str(model.parent), "--save_name", model.name]
    if task == "parse":
        parser.main([*common, "--mode", "predict", "--eval_file", source, "--output_file", rest[0], "--no_gold_labels"])
        return
    # Stanza wants a file to pick its best step on. One look at the end, on training data, picks nothing.
    steps = rest[0] if rest else "1000"
    parser.main(
        [
            *common,
            "--train_file",
            source,
            "--eval_file",
            source,
            "--max_steps",
            steps,
            "--eval_interval",
            steps,
            "--no_checkpoint",
        ]
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
