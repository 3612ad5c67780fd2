"""Measures, blind, what the shipped sets do for a parser that is retrained. Name cases to run only those."""

import time

from common import arguments, model_builder, treebank

from treetransform.engine.apply import transformed
from treetransform.parsers.registry import parser_trainer, tagger_trainer
from treetransform.render.tables import as_text, results_table, tuning_table
from treetransform.rulefiles.load import load_ruleset
from treetransform.training.corpus import source_of
from treetransform.training.experiment import Design, Split, run_experiment
from treetransform.training.folds import folds
from treetransform.training.search import SEARCH, read_search
from treetransform.training.tune import Tuner
from treetransform.treebank.reader import Source

UDPIPE = parser_trainer("udpipe")
VIEWS = ["ud/simplify", "views/mirrored", "views/morphology", "views/function-heads", "views/no-roles"]
NEURAL_VIEWS = ["ud/function-heads", "ud/projectivize", "ud/universal-labels", "scramble/arguments"]


def views(*names):
    return {name: load_ruleset([name]) for name in names}


def show(builder, design, train, **tests):
    print(as_text(results_table(run_experiment(design, [Split(train, tests)], builder))), flush=True)


def speech(args, builder):
    show(
        builder, Design(views(*VIEWS), UDPIPE), treebank(args, "sl_sst22-train"), speech=treebank(args, "sl_sst22-test")
    )


def czech(args, builder, tagger=None):
    train = treebank(args, "cs_cac-dev", "cs_pud-test")
    show(builder, Design(views(*VIEWS), UDPIPE, tagger), train, czech=treebank(args, "cs_fictree-dev"))


def czech_predicted(args, builder):
    czech(args, builder, tagger_trainer("udpipe"))


def latin(args, builder):
    train, test = folds(treebank(args, "la_perseus-train"), 5)[-1]
    show(builder, Design(views(*VIEWS), UDPIPE), train, latin=test)


def with_encoder(builder, train, **tests):
    """Needs the extra `encoder`."""
    from encoder_trainer import QUICK_STEPS, EncoderTrainer

    systems = views(*NEURAL_VIEWS) | {"no rules": load_ruleset([])}
    design = Design(systems, EncoderTrainer(), tagger=EncoderTrainer(QUICK_STEPS))
    show(builder, design, train, **tests)


def latin_encoder(args, builder):
    train, test = folds(treebank(args, "la_perseus-train"), 5)[-1]
    with_encoder(builder, train, latin=test)


def turkish_encoder(args, builder):
    with_encoder(builder, treebank(args, "tr_imst-train"), turkish=treebank(args, "tr_imst-dev"))


def turkish(args, builder):
    """What `tune --views 5` chooses on the training file, with time for its whole search."""
    train = treebank(args, "tr_imst-train")
    search, deadline = read_search(SEARCH, UDPIPE), time.monotonic() + 4 * 3600
    tuner = Tuner(search, folds(train, 5)[-1:], UDPIPE, builder, deadline, views=5, will_choose=True)
    rulesets, trials, _ = tuner.choose()
    print(as_text(tuning_table(trials)), flush=True)
    design = Design({f"view {number}": ruleset for number, ruleset in enumerate(rulesets, 1)}, UDPIPE)
    show(builder, design, train, turkish=treebank(args, "tr_imst-dev"))


def hindi(args, builder):
    bare = load_ruleset([{"rules": [{"type": "substitute", "set": {"lemma": "_", "xpos": "_", "feats": "_"}}]}])
    text = transformed(bare, source_of(treebank(args, "hi_pud-test")), "training")
    news = [sentence.to_conllu() for sentence in Source(text).sentences()]
    tests = {"tweets": treebank(args, "hi_tweets"), "news": news[800:]}
    systems = views("scramble/simplified", "scramble/arguments")
    for rank, name in (("random", "copies in random orders"), ("unchanged", "plain copies")):
        systems[name] = load_ruleset([{"include": "scramble/simplified", "override": {"arguments": {"rank": rank}}}])
    systems["no copies"] = load_ruleset([{"include": "scramble/simplified", "override": {"arguments": "skip"}}])
    for name, ruleset in systems.items():
        show(builder, Design({name: ruleset}, UDPIPE), news[:800], **tests)


CASES = {
    case.__name__: case
    for case in (speech, czech, czech_predicted, latin, latin_encoder, turkish, turkish_encoder, hindi)
}

if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    args = parser.parse_intermixed_args()
    for name in args.cases or CASES:
        CASES[name](args, model_builder(args))
