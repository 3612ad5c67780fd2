"""Measures, blind, what the shipped sets do for UDPipe with its default options. Name cases to run only those."""

import shlex
import sys
from pathlib import Path

from common import HERE, arguments, treebank, workshop

from treetransform.engine.apply import transformed
from treetransform.render.tables import as_text, results_table, tuning_table
from treetransform.rulefiles.load import load_ruleset
from treetransform.training.corpus import folds, source_of
from treetransform.training.experiment import Design, Split, experiment
from treetransform.training.tune import SEARCH, Tuner, read_search
from treetransform.training.workshop import MODEL, Recipe
from treetransform.treebank.reader import Source

UDPIPE = Recipe("udpipe")
VIEWS = ["ud/simplify", "views/mirrored", "views/morphology", "views/function-heads", "views/no-roles"]


def views(*names):
    return {name: load_ruleset([name]) for name in names}


def show(shop, design, train, **tests):
    print(as_text(results_table(experiment(design, [Split(train, tests)], shop))), flush=True)


def written_model(args, shop):
    written, speech, test = (treebank(args, name) for name in ("sl_ssj-dev", "sl_sst22-train", "sl_sst22-test"))
    parser = Recipe(f"udpipe:{Path(shop.trained(load_ruleset([]), written, UDPIPE).model, MODEL)}")
    design = Design(views("speech/universal"), parser)
    show(shop, design, speech, fitted=test)
    show(shop, design._replace(tagger=f"udpipe:{shop.tagger(written) / MODEL}"), speech, predicted_tags=test)
    show(shop, design, [], unfitted=test)


def speech(args, shop):
    show(shop, Design(views(*VIEWS), UDPIPE), treebank(args, "sl_sst22-train"), speech=treebank(args, "sl_sst22-test"))


def czech(args, shop, tagger=None):
    train = treebank(args, "cs_cac-dev", "cs_pud-test")
    show(shop, Design(views(*VIEWS), UDPIPE, tagger), train, czech=treebank(args, "cs_fictree-dev"))


def czech_predicted(args, shop):
    czech(args, shop, "udpipe")


def latin(args, shop):
    train, test = folds(treebank(args, "la_perseus-train"), 5)[-1]
    show(shop, Design(views(*VIEWS), UDPIPE), train, latin=test)


def neural(args, shop):
    """The Latin case with a small biaffine parser in UDPipe's place. Needs the extra `stanza`."""
    script = shlex.join([sys.executable, str(HERE / "stanza_parser.py")])
    stanza = Recipe(f"{script} parse {{input}} {{model}} {{output}}", f"{script} train {{input}} {{model}}")
    train, test = folds(treebank(args, "la_perseus-train"), 5)[-1]
    show(shop, Design(views("ud/simplify"), stanza), train, latin=test)


def turkish(args, shop):
    """What `tune --views 5` chooses on the training file, with time for its whole search."""
    train = treebank(args, "tr_imst-train")
    rulesets, trials = Tuner(read_search(SEARCH, UDPIPE), UDPIPE, shop, 4 * 3600, 5).choose(folds(train, 5)[-1:])
    print(as_text(tuning_table(trials)), flush=True)
    design = Design({f"view {number}": ruleset for number, ruleset in enumerate(rulesets, 1)}, UDPIPE)
    show(shop, design, train, turkish=treebank(args, "tr_imst-dev"))


def hindi(args, shop):
    bare = load_ruleset([{"rules": [{"type": "substitute", "set": {"lemma": "_", "xpos": "_", "feats": "_"}}]}])
    text = transformed(bare, source_of(treebank(args, "hi_pud-test")), "training")
    news = [sentence.to_conllu() for sentence in Source(text).sentences()]
    tests = {"tweets": treebank(args, "hi_tweets"), "news": news[800:]}
    systems = views("scramble/simplified", "scramble/arguments")
    for rank, name in (("random", "copies in random orders"), ("unchanged", "plain copies")):
        systems[name] = load_ruleset([{"include": "scramble/simplified", "override": {"arguments": {"rank": rank}}}])
    systems["no copies"] = load_ruleset([{"include": "scramble/simplified", "override": {"arguments": "skip"}}])
    for name, ruleset in systems.items():
        show(shop, Design({name: ruleset}, UDPIPE), news[:800], **tests)


CASES = {case.__name__: case for case in (written_model, speech, czech, czech_predicted, latin, neural, turkish, hindi)}

if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    args = parser.parse_intermixed_args()
    for name in args.cases or CASES:
        CASES[name](args, workshop(args))
