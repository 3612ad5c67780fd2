"""Measures, blind, what speech/universal does around parsers that it cannot retrain. Needs the extra `encoder`."""

from typing import NamedTuple

from common import arguments, model_builder, treebank
from encoder_trainer import EncoderTrainer

from treetransform.api.hook import Hook
from treetransform.evaluation.alignment import Trees
from treetransform.evaluation.score import Marks
from treetransform.parsers.registry import parser_trainer
from treetransform.pipeline.pipeline import Options
from treetransform.pipeline.view import view_around
from treetransform.rulefiles.load import load_ruleset
from treetransform.training.corpus import Corpus, parsed, source_of, tagged
from treetransform.training.fit import fit_with
from treetransform.treebank.reader import Source

FEW = 200  # sentences


class Case(NamedTuple):
    learned: Corpus  # by the parser
    spoken: Corpus  # for the rules and the chooser
    test: Corpus
    udpipe_options: str = "iterations=2"


def cases(args):
    slovenian, french = treebank(args, "sl_sst22-train"), treebank(args, "fr_rhapsodie-train")
    slovenian_test, french_test = treebank(args, "sl_sst22-test"), treebank(args, "fr_rhapsodie-dev")
    written_slovenian, written_english = treebank(args, "sl_ssj-dev"), treebank(args, "en_ewt-train")[:657]
    odd, even = alternate_documents(treebank(args, "en_gum-speech"))
    naija = treebank(args, "pcm_nsc-dev")
    return {
        "written_slovenian": Case(written_slovenian, slovenian, slovenian_test, udpipe_options=""),
        "few_sentences": Case(written_slovenian, slovenian[:FEW], slovenian_test, udpipe_options=""),
        "written_french": Case(treebank(args, "fr_gsd-dev"), french, french_test),
        "written_english": Case(written_english, odd, even),
        "english_text": Case(written_english, odd, treebank(args, "en_ewt-dev")),
        "spoken_slovenian": Case(slovenian[:1400], slovenian[1400:], slovenian_test),
        "spoken_french": Case(french[:850], french[850:], french_test),
        "spoken_naija": Case(naija[:495], naija[495:742], naija[742:]),
    }


def alternate_documents(corpus):
    halves, number = ([], []), -1
    for sentence in corpus:
        number += "# newdoc id" in sentence
        halves[number % 2].append(sentence)
    return halves


def trained(builder, trainer, corpus):
    return builder.train_view(load_ruleset([]), corpus, trainer).load().parser


def las(test, parse):
    return Marks(Trees(source_of(test)), Trees(Source(parse))).scores()["LAS"]


def with_rules(case, parser, tagger):
    """The LAS of each system, by name. The rules see the tagger's tags, or without one the gold tags."""
    rules, spoken, test = load_ruleset(["speech/universal"]), [source_of(case.spoken)], tagged(case.test, tagger)
    systems = {
        "plain": rules.plain(),
        "unfitted": rules,
        "fitted": fit_with(rules, spoken, tagger, None)[0],
        "chooser": fit_with(rules, spoken, tagger, parser)[0],
    }
    views = {name: view_around(ruleset, parser) for name, ruleset in systems.items()}
    scores = {name: las(case.test, parsed(view, test)) for name, view in views.items()}
    for name in ("unfitted", "fitted"):
        hook = Hook([views[name]], Options())
        scores[f"{name}, hook"] = las(case.test, "".join(map(hook, test)).encode())
    return scores


def with_more_trees(case, builder, trainer):
    """What the same gold trees give if the parser can be retrained after all."""
    parser = trained(builder, trainer, case.learned + case.spoken)
    return las(case.test, parsed(view_around(load_ruleset([]), parser), case.test))


def measure(name, case, builder):
    trainers = [EncoderTrainer(), parser_trainer("udpipe", options=case.udpipe_options)]
    if name == "written_slovenian":
        trainers.append(parser_trainer("stanza", options="size=small;steps=1000"))
    for trainer in trainers:
        parser = trained(builder, trainer, case.learned)
        scores = with_rules(case, parser, None if trainer.reads_tags else parser)
        scores["retrained"] = with_more_trees(case, builder, trainer)
        print(name, trainer.name, *(f"{system} {score:.2f}" for system, score in scores.items()), sep="; ", flush=True)


if __name__ == "__main__":
    command_line = arguments(__doc__)
    command_line.add_argument("cases", nargs="*", metavar="CASE", help="such as written_french; all by default")
    args = command_line.parse_intermixed_args()
    for name, case in cases(args).items():
        if name in args.cases or not args.cases:
            measure(name, case, model_builder(args))
