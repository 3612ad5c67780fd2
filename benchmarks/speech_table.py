"""Reproduces the UDPipe column of Table 2 in Dobrovoljc and Martinc (2018), and adds the blind score."""

from common import arguments, model_builder, treebank

from treetransform.evaluation.score import report
from treetransform.parsers.registry import parser_trainer
from treetransform.render.tables import as_text
from treetransform.rulefiles.load import load_ruleset
from treetransform.training.corpus import parsed, source_of
from treetransform.training.experiment import Design, Split, run_experiment
from treetransform.treebank.reader import Source

UDPIPE = parser_trainer("udpipe")
SST, SSJ = "sl_sst22-train", "sl_ssj-dev"
# Row, training data, rules for the training data alone, and the paper's LAS.
TRAINING_ROWS = [
    (1, [SST], [], 69.13),
    (2, [SSJ, SST], [], 68.53),
    (3, [SSJ], ["speech/no-punct"], 57.40),
    (4, [SSJ], [], 55.76),
    (5, [SSJ], ["speech/lower-case"], 55.61),
]
# Row, rules for both the training and the test file, and the paper's LAS. Row 11 needs speakers.
RULE_ROWS = [
    (6, "speech/min-segm", 74.89),
    (7, "speech/no-disfl", 71.47),
    (8, "speech/no-discourse", 70.73),
    (9, "speech/no-pros", 68.70),
    (10, "speech/pron-spell", 67.52),
    (12, "speech/attach-punct", 71.32),
    (13, "speech/attach-filler", 69.13),
    (14, "speech/attach-restart", 68.53),
    (15, "speech/no-extensions", 68.45),
    (16, "speech/attach-reparandum", 68.41),
    (17, "speech/clausal-markers", 68.32),
    (18, "speech/best", 79.58),
]


def main() -> None:
    args = arguments(__doc__).parse_args()
    builder, test = model_builder(args), treebank(args, "sl_sst22-test")

    def training_row(row):
        number, data, rules, paper = row
        view = builder.train_view(load_ruleset(rules), treebank(args, *data), UDPIPE).load()
        las = report(source_of(test), Source(parsed(view._replace(ruleset=load_ruleset([])), test)))["LAS"]
        return [number, " + ".join(data + rules) + " (smaller data)" * (SSJ in data), paper, las, las]

    def rule_row(row):
        number, name, paper = row
        design = Design({name: load_ruleset([name])}, UDPIPE, gold_transformed=True)
        _, blind, gold = run_experiment(design, [Split(treebank(args, SST), {"test": test})], builder)["results"]
        return [number, name, paper, gold["LAS"], blind["LAS"]]

    rows = builder.each(training_row, TRAINING_ROWS) + builder.each(rule_row, RULE_ROWS)
    print(as_text([["row", "data or rules", "paper", "as in the paper", "blind"], *rows]))


if __name__ == "__main__":
    main()
