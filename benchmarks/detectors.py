"""Measures, blind, how well `clean` finds the words of self-corrections. Needs the extra `encoder`.

Name cases to run only those. The encoder remembers sentences, so only the first speed for a test includes it.
"""

import time
from collections import Counter
from itertools import cycle

from common import arguments, treebank
from finished import alternate_documents
from imitation import case

import treetransform as tt
from treetransform.engine.summary import Summary
from treetransform.percent import percent
from treetransform.pipeline.cleaning import Cleaner

ENCODER = "FacebookAI/xlm-roberta-base"
RULE = {"name": "self-corrections", "type": "remove", "use": "clean", "match": {"udeprel": "reparandum"}}
RULE["restore"] = {"deprel": "reparandum"}
NOT_COUNTED = ("punct", "discourse")


def of_genre(texts, genre):
    return [text for text in texts if f"# sent_id = GUM_{genre}" in text]


def imitated(args, language):
    data = case(args, language)
    written = "".join(data.written)
    output, _ = tt.load_rules("speech/imitate").fit(written, like=data.transcripts).apply(written)
    return [sentence.to_conllu() for sentence in tt.read(output)]


def mixed(spoken, imitation):
    """A spoken copy after each real sentence, so that every fold has both kinds."""
    copies = [text for text in imitation if "~" in text.partition("# sent_id")[2].partition("\n")[0]]
    return [text for pair in zip(spoken, cycle(copies)) for text in pair]


def is_taken_back(word):
    while word and not word.deprel.startswith("reparandum"):
        word = word.parent
    return word is not None


def removed_places(rules, sentences):
    """The rules get nothing but forms. Fillers and noises are not what is measured."""
    bare = list(tt.read([sentence.forms() for sentence in sentences]))
    repairs = {rule.name for rule in rules.rules if (back := rule.way_back().restore) and back.deprel == "reparandum"}
    removed = Cleaner(rules).removed(bare, Summary())
    return [{place for place, name in own.items() if name in repairs} for own in removed]


def figures(rules, texts):
    sentences = list(tt.read("".join(texts)))
    start = time.process_time()
    removed = removed_places(rules, sentences)
    seconds = time.process_time() - start
    counts = Counter()
    for sentence, places in zip(sentences, removed, strict=True):
        for place, word in enumerate(sentence):
            if not word.deprel.startswith(NOT_COUNTED):
                counts[place in places, is_taken_back(word)] += 1
    right, wrong, missed = counts[True, True], counts[True, False], counts[False, True]
    return (
        f"F {percent(2 * right, 2 * right + wrong + missed):.1f}; precision {percent(right, right + wrong):.1f}; "
        f"recall {percent(right, right + missed):.1f} of {right + missed}; "
        f"wrongly removed {wrong} of {wrong + counts[False, False]}; "
        f"{sum(map(len, sentences)) / seconds:,.0f} words a second"
    )


def measure(name, train, tests, encoder):
    start = time.process_time()
    rules = tt.load_rules({"rules": [RULE]}).fit("".join(train), encoder=encoder)
    label = f"{name}; {encoder or 'linear'}"
    print(f"{label}; fitted in {time.process_time() - start:.0f} s; held out: {rules.report}", flush=True)
    for test, texts in tests.items():
        print(label, test, figures(rules, texts), sep="; ", flush=True)


if __name__ == "__main__":
    command_line = arguments(__doc__)
    command_line.add_argument("cases", nargs="*", metavar="CASE")
    command_line.set_defaults(dev=False)
    args = command_line.parse_intermixed_args()
    gum_train, gum_test = alternate_documents(treebank(args, "en_gum-speech"))
    tests = {
        "GUM": gum_test,
        "conversations": of_genre(gum_test, "conversation"),
        "vlogs": of_genre(gum_test, "vlog"),
        "Slovenian": treebank(args, "sl_sst22-test"),
        "French": treebank(args, "fr_rhapsodie-dev"),
        "written English": treebank(args, "en_ewt-dev")[::3],
    }
    for test, texts in tests.items():
        language = {"Slovenian": "slovenian", "French": "french"}.get(test, "english")
        print("patterns", test, figures(tt.load_rules(f"speech/{language}"), texts), sep="; ", flush=True)
    english, slovenian = imitated(args, "english"), imitated(args, "slovenian")
    cases = {
        "gum": gum_train,
        "slovenian": treebank(args, "sl_sst22-train"),
        "imitated_english": english,
        "imitated_slovenian": slovenian,
        "gum_and_imitation": mixed(gum_train, english),
        "slovenian_and_imitation": mixed(treebank(args, "sl_sst22-train"), slovenian),
        "gum_conversations": of_genre(gum_train, "conversation"),
    }
    for name in args.cases or cases:
        for encoder in (None, ENCODER):
            measure(name, cases[name], tests, encoder)
