"""Measures, blind, what speech/imitate gains on speech. Needs the extra `encoder`. Name cases to run only those."""

from functools import partial
from typing import NamedTuple

from common import arguments, model_builder, treebank
from encoder_trainer import EncoderTrainer
from finished import alternate_documents, las

from treetransform.engine.apply import transformed
from treetransform.parsers.registry import parser_trainer, tagger_trainer
from treetransform.rulefiles.load import load_ruleset
from treetransform.training.corpus import Corpus, corpus_of, count_words, parsed, shuffled, source_of, tagged
from treetransform.training.folds import folds
from treetransform.training.like import read_transcripts
from treetransform.training.train import train_model
from treetransform.transcripts.opening import Reading
from treetransform.treebank.reader import Source

UDPIPE_PASSES = 5  # over the imitated treebank. The plain parser makes as many steps, and so more passes.


class Case(NamedTuple):
    written: Corpus
    transcripts: list[str]
    tests: dict[str, Corpus]


def case(args, language):
    if language == "english":
        speech, test = alternate_documents(treebank(args, "en_gum-speech"))
        written, tests = treebank(args, "en_ewt-train")[:657], {"speech": test, "text": treebank(args, "en_ewt-dev")}
    else:
        names = {
            "slovenian": ("sl_ssj-dev", "sl_sst22-train", "sl_sst22-test"),
            "french": ("fr_gsd-dev", "fr_rhapsodie-train", "fr_rhapsodie-dev"),
        }
        written, speech, test = (treebank(args, name) for name in names[language])
        tests = {"speech": test}
    transcripts = read_transcripts([source_of(speech)], Reading("conllu"))
    return Case(written, transcripts, {"dev": speech} if args.dev else tests)


def measure(name, rules, data, builder, trainer, tagger=None, self_training=False):
    model = train_model([rules], data.written, trainer, tagger, builder, chooser=False, self_training=self_training)
    view, tagging = model.views[0].load(), tagger and tagger.load(model.tagger_model)
    scores = {part: las(test, parsed(view, tagged(test, tagging))) for part, test in data.tests.items()}
    print(name, *(f"{part} {score:.2f}" for part, score in scores.items()), sep="; ", flush=True)


def encoder(name, data, builder, self_training=True):
    rules = load_ruleset(["speech/imitate"])
    measure(f"{name}; plain", rules.plain(), data, builder, EncoderTrainer())
    measure(f"{name}; imitation", rules, data, builder, EncoderTrainer())
    if self_training:
        measure(f"{name}; imitation, self-training", rules, data, builder, EncoderTrainer(), self_training=True)


def other_seeds(name, data, builder):
    """Each has other copies, and the sentences in another order."""
    for seed in (1, 2):
        rules = load_ruleset([{"include": "speech/imitate", "override": {"imitate": {"seed": seed}}}])
        reordered = data._replace(written=shuffled(data.written, seed))
        measure(f"{name}; seed {seed}; plain", rules.plain(), reordered, builder, EncoderTrainer())
        measure(f"{name}; seed {seed}; imitation", rules, reordered, builder, EncoderTrainer())


def udpipe(name, data, builder, self_training=True):
    """The parser reads neither lemmas nor XPOS, and the tagger learns much sooner without them."""
    bare = load_ruleset([{"rules": [{"type": "substitute", "set": {"lemma": "_", "xpos": "_"}}]}])
    data = data._replace(written=corpus_of([Source(transformed(bare, source_of(data.written), "training"))]))
    rules, tagger = load_ruleset(["speech/imitate"]), tagger_trainer("udpipe")
    imitated = transformed(builder.fit_rules(rules, data.written).ruleset, source_of(data.written), "training")
    passes = round(UDPIPE_PASSES * count_words([imitated.decode()]) / count_words(data.written))
    plain, trainer = (parser_trainer("udpipe", options=f"iterations={count}") for count in (passes, UDPIPE_PASSES))
    measure(f"{name}; plain, {passes} passes", rules.plain(), data, builder, plain, tagger)
    measure(f"{name}; imitation", rules, data, builder, trainer, tagger)
    if self_training:
        measure(f"{name}; imitation, self-training", rules, data, builder, trainer, tagger, self_training=True)


def on_written_text(run, name, data, builder):
    """For a language with only one file of written text, whose last fifth is then the test."""
    part = folds(data.written, 5)[-1]
    run(name, data._replace(written=part.train, tests={"text": part.held_out}), builder, self_training=False)


def has_unusual_order(text):
    """Whether a verb has its subject after it, or a noun as its object before it."""
    [sentence] = Source(text.encode()).sentences()
    for number, _, _, upos, _, _, head, deprel, *_ in sentence.words:
        if head != "0" and sentence.by_id[head][3] == "VERB":
            is_before = int(number) < int(head)
            if (deprel == "nsubj" and not is_before) or (deprel == "obj" and is_before and upos in ("NOUN", "PROPN")):
                return True
    return False


def scrambling(name, data, builder):
    speech = next(iter(data.tests.values()))
    unusual = list(filter(has_unusual_order, speech))
    print(f"{name}; {len(unusual)} of {len(speech)} sentences have an unusual order")
    data = data._replace(tests={"speech": speech, "unusual": unusual})
    measure(f"{name}; imitation", load_ruleset(["speech/imitate"]), data, builder, EncoderTrainer())
    for rank in ("lm", "random"):
        sets = {"include": ["scramble/arguments", "speech/imitate"], "override": {"arguments": {"rank": rank}}}
        measure(f"{name}; scrambled by {rank}", load_ruleset([sets]), data, builder, EncoderTrainer())


LANGUAGES = ("slovenian", "french", "english")
CASES = {f"{run.__name__}_{language}": (run, language) for run in (encoder, udpipe) for language in LANGUAGES}
CASES["scrambling_slovenian"] = scrambling, "slovenian"
CASES["other_seeds_english"] = other_seeds, "english"
for language in ("slovenian", "french"):
    CASES[f"written_encoder_{language}"] = partial(on_written_text, encoder), language
    CASES[f"written_udpipe_{language}"] = partial(on_written_text, udpipe), language

if __name__ == "__main__":
    command_line = arguments(__doc__)
    command_line.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    command_line.add_argument("--dev", action="store_true", help="score on the trees of the transcripts instead")
    args = command_line.parse_intermixed_args()
    for name in args.cases or CASES:
        run, language = CASES[name]
        data, builder = case(args, language), model_builder(args)
        builder.transcripts = data.transcripts
        run(name, data, builder)
