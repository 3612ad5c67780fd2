"""Times every feature, through the command line and the API, beside the peers that can do the job.

Each time is the best of a few runs. Run it on a quiet machine. Name parts to run only those.
"""

import compileall
import gzip
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from common import HERE, arguments, model_builder, treebank

import treetransform as tt
from treetransform.parsers import load_parser
from treetransform.parsers.registry import parser_trainer
from treetransform.rulefiles.load import load_ruleset

BIN = Path(sys.executable).parent
REFERENCE = HERE / "reference.yaml"
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""
CHAIN_PARSER = r"""awk 'BEGIN {FS = OFS = "\t"} $1 ~ /^[0-9]+$/ {$7 = $1 - 1; $8 = $7 ? "dep" : "root"} 1'"""
UDPIPE_ALONE = """import sys, ufal.udpipe as udpipe
model = udpipe.Model.load(sys.argv[1])
print(udpipe.Pipeline(model, "conllu", "none", "", "conllu").process(open(sys.argv[2]).read()))"""


def best(action, runs=3):
    times = []
    for _ in range(runs):
        for path in Path().glob("out*"):  # Replacing a file makes some file systems flush it.
            path.unlink()
        started = time.perf_counter()
        action()
        times.append(time.perf_counter() - started)
    return min(times)


def in_turns(actions, runs):
    """The best time of each. They take turns, since a shared machine changes its speed."""
    rounds = [[best(action, 1) for action in actions] for _ in range(runs)]
    return [min(times) for times in zip(*rounds, strict=True)]


def process(*command):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "check": True}
    return partial(subprocess.run, list(map(str, command)), **quiet)


def ours(*command):
    return process(BIN / "treetransform", *command)


def apply(source, rules=REFERENCE, *more, output="out"):
    return ours("apply", source, "-r", rules, "-o", output, *more)


def row(job, seconds, peer="", peer_seconds=None):
    beside = f"   {peer}: {peer_seconds:.3g}, ours/theirs {seconds / peer_seconds:.2f}" if peer else ""
    print(f"{job:62} {seconds:8.3g}{beside}", flush=True)


def unpacked(args, name, copies=1):
    data = gzip.decompress(next(args.treebanks.glob(f"{name}.*")).read_bytes())
    path = Path(f"{name}-{copies}")
    with path.open("wb") as file:
        file.writelines([data] * copies)
    return path


def parsed_as_chains(source):
    """A parser's output for `source` and its blind log, without waiting for a parser."""
    apply(source, REFERENCE, "--blind", output="blind")()
    with open("parsed", "w", encoding="utf-8") as file:
        for sentence in tt.read(Path("blind")):
            for number, word in enumerate(sentence.words):
                word[6:8] = str(number), "dep" if number else "root"
            file.write(sentence.to_conllu())


def beside_udapi(args):
    for copies, jobs, runs in ((1, 1, 5), (10, 2, 2)):
        source = unpacked(args, "en_ewt-train", copies)
        ways = ("tuned", "documents")
        peers = [process(sys.executable, HERE / "with_udapi.py", way, source, "out") for way in ways]
        seconds, *theirs = in_turns([apply(source, REFERENCE, "-j", jobs), *peers], runs)
        for way, peer in zip(ways, theirs, strict=True):
            row(f"apply -j {jobs}, en_ewt-train x{copies}, s", seconds, f"Udapi, {way}", peer)
    Path("one").write_text(treebank(args, "en_ewt-dev")[0], encoding="utf-8")
    peer = best(process(BIN / "udapy", "-s", "read.Conllu", "files=one"), 10)
    row("apply, one sentence, s", best(apply("one"), 10), "udapy -s", peer)


def restoring(args):
    source = unpacked(args, "en_ewt-train")
    applying = best(apply(source, REFERENCE, "-j", 1))
    apply(source, output="simple")()
    print(f"log size: {os.path.getsize('simple.log.jsonl') / source.stat().st_size:.1%} of the input")
    parsed_as_chains(source)
    row("apply --blind, s", best(apply(source, REFERENCE, "--blind", "-j", 1)), "apply", applying)
    row("exact restore, s", best(ours("restore", "simple", "-o", "out", "-j", 1)), "apply", applying)
    merge = ours("restore", "parsed", "--log", "blind.log.jsonl", "-o", "out", "-j", 1)
    row("restore with a parser's trees, s", best(merge), "apply", applying)
    text, rules = source.read_text(encoding="utf-8"), tt.load_rules(REFERENCE)
    row("API: apply, s", best(partial(rules.apply, text)), "command", applying)
    row("API: restore, s", best(partial(tt.restore, *rules.apply(text))), "apply", applying)
    ours("restore", "parsed", "--log", "blind.log.jsonl", "-o", "merged")()
    peer = best(process(BIN / "udeval", source, "merged"), 1)
    row("eval, s", best(ours("eval", source, "merged")), "udeval", peer)


def as_lines(args, name, copies):
    texts = [sentence.meta("text") for sentence in tt.read(unpacked(args, name))]
    path = Path(f"{name}-{copies}.txt")
    path.write_text("".join(f"{text}\n" for text in texts) * copies, encoding="utf-8")
    return path


def memory(args):
    for copies in (10, 100):
        source = unpacked(args, "en_ewt-train", copies)
        for command in (
            ["apply", source, "-r", REFERENCE, "-o", "big"],
            ["restore", "big", "-o", "/dev/null"],
            ["run", source, "-r", REFERENCE, "--parser", CHAIN_PARSER, "-o", "/dev/null"],
            ["clean", as_lines(args, "en_ewt-train", copies), "-r", "speech/english", "-o", "/dev/null"],
        ):
            peak = subprocess.check_output([sys.executable, "-c", PEAK, BIN / "treetransform", *command, "-q"])
            row(f"{command[0]}, {copies // 5} million words, MB in the largest process", int(peak) / 1024)
        source.unlink()


def around_udpipe(args):
    """The parser knows speech. Its chooser is fitted on the sentences that it has not seen."""
    builder, speech = model_builder(args), treebank(args, "sl_sst22-train")
    trainer = parser_trainer("udpipe", options="iterations=2")
    model = builder.train_view(load_ruleset([]), speech[:1400], trainer).model
    parser = f"udpipe:{model}"
    tt.load_rules("speech/universal").fit("".join(speech[1400:]), parser=parser).save("chooser")
    source, utterances = unpacked(args, "sl_sst22-test", 20), treebank(args, "sl_sst22-test")
    sets = ("speech/universal", "chooser")
    runs = [ours("run", source, "-r", rules, "--parser", parser, "-j", 2) for rules in sets]
    alone, *times = in_turns([process(sys.executable, "-c", UDPIPE_ALONE, model, source), *runs], 2)
    parse = load_parser(parser).parse
    each_alone = best(lambda: list(map(parse, utterances)), 2) / len(utterances) * 1000
    for rules, seconds in zip(sets, times, strict=True):
        row(f"run -j 2, {rules}, sl_sst22-test x20, s", seconds, "UDPipe alone", alone)
        hook = tt.load_rules(rules).wrap(parser)
        each = best(lambda hook=hook: list(map(hook, utterances)), 2) / len(utterances) * 1000
        row(f"wrap, {rules}, ms an utterance", each, "UDPipe alone", each_alone)


def cleaning(args):
    for name, rules, copies in (("en_gum-speech", "speech/english", 8), ("fr_rhapsodie-train", "speech/french", 16)):
        words = sum(map(len, tt.read(unpacked(args, name)))) * copies
        source = as_lines(args, name, copies)
        for jobs in (1, 2):
            seconds = best(ours("clean", source, "-r", rules, "-o", "out.txt", "-j", jobs), 2)
            row(f"clean -j {jobs}, {name} x{copies}, thousand words a second", words / seconds / 1000)
        clean, lines = tt.load_rules(rules).clean, source.read_text(encoding="utf-8").splitlines()
        row(f"API: clean, {name} x{copies}, thousand words a second", words / best(partial(clean, lines), 1) / 1000)


def in_spacy(args):
    """Needs spaCy and en_core_web_sm. The two take turns, and their times are the process's own."""
    import spacy

    import treetransform.spacy_factory  # noqa: F401  A checkout may have no entry point.

    texts = [sentence.meta("text") for sentence in tt.read(unpacked(args, "en_gum-speech"))]
    alone, with_ours = spacy.load("en_core_web_sm"), spacy.load("en_core_web_sm")
    with_ours.add_pipe("treetransform", config={"rules": "speech/english"})
    ways = {"nlp.pipe": lambda nlp: list(nlp.pipe(texts)), "one at a time": lambda nlp: list(map(nlp, texts))}
    for name, way in ways.items():
        rounds = [[processor_time(partial(way, nlp)) for nlp in (with_ours, alone)] for _ in range(3)]
        seconds, peer = map(min, zip(*rounds, strict=True))
        row(f"spaCy with the component, {name}, en_gum-speech, CPU s", seconds, "spaCy alone", peer)


def rewriting(args):
    """The two take turns, and their times are the process's own, so that other work disturbs the ratio little."""
    text = unpacked(args, "en_ewt-dev").read_text(encoding="utf-8")
    fixed = {"deprel": "fixed", "prev": {"name": "head"}, "parent": {"is": "head"}}
    pairs = {
        "substitute": ({"upos": "NOUN"}, {"set": {"form": "x"}}, [{"set": "word", "form": "x"}]),
        "relabel": ({"udeprel": "obl"}, {"to": "nmod"}, [{"set": "word", "deprel": "nmod"}]),
        "reattach": ({"deprel": "punct"}, {"to": "prev"}, [{"attach": "word", "to": "prev"}]),
        "reattach, swap": (
            {"deprel": "cop", "parent": {"name": "head"}},
            {"swap": True},
            [{"attach": "word", "instead_of": "head"}, {"attach": "head", "to": "word", "deprel": "cop"}],
        ),
        "remove": ({"deprel": "punct"}, {}, [{"remove": "word"}]),
        "collapse": (
            fixed,
            {},
            [{"merge": ["head", "word"], "joiner": "_", "lemma": {"template": "{lemma}_{word.lemma}"}}],
        ),
    }
    for name, (match, keys, steps) in pairs.items():
        specs = [{"type": "rewrite", "do": steps}, {"type": name.partition(",")[0], **keys}]
        rulesets = [tt.load_rules({"rules": [{"match": match, **spec}]}) for spec in specs]
        rounds = [[processor_time(partial(ruleset.apply, text)) for ruleset in rulesets] for _ in range(15)]
        seconds, peer = map(min, zip(*rounds, strict=True))
        row(f"API: rewrite that does as {name}, en_ewt-dev, CPU s", seconds, name, peer)


def processor_time(action):
    started = time.process_time()
    action()
    return time.process_time() - started


def long_lists(args):
    text = unpacked(args, "en_ewt-dev", 2).read_text(encoding="utf-8")
    kinds = {
        "100,000 lemmas": (
            100_000,
            lambda size: {
                "type": "substitute",
                "match": {"lemma": ["dog", *map(str, range(10**6, 10**6 + size))]},
                "set": {"form": "x"},
            },
        ),
        "10,000 expressions": (
            10_000,
            lambda size: {"type": "collapse", "expressions": ["of course", *(f"the w{n}" for n in range(size))]},
        ),
    }
    for name, (size, rule) in kinds.items():
        many, ten = (best(partial(tt.load_rules({"rules": [rule(count)]}).apply, text), 4) for count in (size, 9))
        row(f"API: {name}, s", many, "ten", ten)


def long_sentences(args):
    rules = {
        "substitute": {"match": {"ancestor": {"upos": "X"}}, "set": {"form": "x"}},
        "collapse": {"match": {"deprel": "obj"}},
        "relabel": {"match": {"sibling": {"descendant": {"upos": "X"}}}, "to": "dep"},
        "remove": {"match": {"deprel": "obj"}, "subtree": False},
        "split": {"match": {"deprel": "obj"}},
        "scramble": {"per_sentence": 2},
        "reattach": {"match": {"deprel": "obj"}, "to": "next"},
        "projectivize": {},
        "mirror": {},
        "rewrite": {"match": {"deprel": "obj"}, "do": [{"attach": "word", "to": "next"}, {"set": "word", "form": "x"}]},
    }
    sets = {name: tt.load_rules({"rules": [{"type": name, **keys}]}) for name, keys in rules.items()}
    sets |= {
        name: tt.load_rules(name).fit(HERE.parent / "examples/train.conllu")
        for name in ("speech/universal", "ud/simplify")
    }

    def round_trip(ruleset, size, flat):
        text = "1\tw\tw\tVERB\t_\t_\t0\troot\t_\t_\n"
        for n in range(1, size):
            tag, label = "VERB" if n % 5 else "X", "nmod" if n % 3 else "obj"
            text += f"{n + 1}\tw{n % 9}\tw\t{tag}\t_\t_\t{1 if flat else n}\t{label}\t_\t_\n"
        return lambda: tt.restore(ruleset.apply(text)[0], ruleset.apply(text, oracle=True)[1])

    for name, ruleset in sets.items():
        for flat in (True, False):
            short, long = (best(round_trip(ruleset, size, flat), runs) for size, runs in ((2_000, 2), (20_000, 1)))
            row(f"API: {name}, 20,000 words {'flat' if flat else 'in a chain'}, s", long, "2,000 words", short)


def other_features(args):
    hindi, english = unpacked(args, "hi_pud-test"), unpacked(args, "en_ewt-train")
    row("lm, en_ewt-train, s", best(ours("lm", english, "-o", "out"), 1))
    ours("lm", hindi, "-o", "hindi.arpa")()
    for name in ("scramble/arguments", "scramble/every-order"):
        Path("scramble.yaml").write_text(f"include: {name}\noverride: {{arguments: {{lm: hindi.arpa}}}}")
        row(f"apply {name}, hi_pud-test, s", best(apply(hindi, "scramble.yaml", "-j", 1), 2))
    for name in ("ud/simplify", "speech/universal"):
        row(f"fit {name}, en_ewt-train, s", best(ours("fit", english, "-r", name, "-o", "fitted", "--force"), 1))
    for command in (
        ["stats"],
        ["check"],
        ["find", "{deprel: obj}"],
        ["vote", english, english],
        ["show", "-r", REFERENCE, "--html", "out"],
    ):
        row(f"{command[0]}, en_ewt-train, s", best(ours(command[0], english, *command[1:]), 1))
    # Treebanks and sets that the engine was not tuned on.
    for name, rules in (
        ("cs_fictree-dev", "czech/simplify"),
        ("en_gum-speech", "speech/max-segm"),
        ("en_gum-speech", "english/simplify"),
        ("la_prague", "prague/labels"),
        ("la_perseus-train", "ud/projectivize"),
        ("tr_imst-train", "ud/function-heads"),
        ("sl_sst22-train", "speech/best"),
        ("ar_pud-test", REFERENCE),
    ):
        source = unpacked(args, name, 3)
        peer = best(process(BIN / "udapy", "-s", "read.Conllu", f"files={source}"), 1)
        row(
            f"apply {Path(rules).name}, {name} x3, s",
            best(apply(source, rules, "-j", 1), 2),
            "udapy -s, no edits",
            peer,
        )


PARTS = {
    part.__name__: part
    for part in (
        beside_udapi,
        restoring,
        memory,
        around_udpipe,
        cleaning,
        in_spacy,
        rewriting,
        long_lists,
        long_sentences,
        other_features,
    )
}

if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    args = parser.parse_intermixed_args()
    args.treebanks, args.cache = args.treebanks.resolve(), args.cache.resolve()
    compileall.compile_dir(Path(tt.__file__).parent, quiet=1)  # as an installed package is
    for name in args.parts or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            PARTS[name](args)
