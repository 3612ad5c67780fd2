"""Measures, blind, how well detectors find the words of self-corrections. Needs the extra `encoder`.

A treebank is named as in docs/results.md, or is gum-train, gum-test, gum-conversations or gum-vlogs, or any file.
With no --train, it makes the table of docs/results.md. The encoder remembers sentences, so only the first speed
for a test file includes it.

example:
  python benchmarks/detectors.py TREEBANKS --train imitated.conllu --test gum-test
"""

import time
from collections import Counter
from pathlib import Path

from common import arguments, treebank
from finished import alternate_documents

import treetransform as tt
from treetransform.edits.draft import Draft
from treetransform.engine.loader import AT_ONCE
from treetransform.percent import percent
from treetransform.training.corpus import read_corpus
from treetransform.treebank.cells import ID

RULE = {"name": "self-corrections", "type": "remove", "use": "clean", "match": {"udeprel": "reparandum"}}
THRESHOLDS = (0.35, 0.5)  # the best on held-out training data, and the default
NOT_COUNTED = ("punct", "discourse")
TESTS = ["gum-test", "gum-conversations", "gum-vlogs", "sl_sst22-test", "fr_rhapsodie-dev", "ewt-sample"]


def corpus(args, name):
    if Path(name).is_file():
        return read_corpus([Path(name)])
    if name == "ewt-sample":
        return treebank(args, "en_ewt-dev")[::3]
    if not name.startswith("gum-"):
        return treebank(args, name)
    train, test = alternate_documents(treebank(args, "en_gum-speech"))
    conversations = [text for text in test if "# sent_id = GUM_conversation" in text]
    vlogs = [text for text in test if "# sent_id = GUM_vlog" in text]
    return {"gum-train": train, "gum-test": test, "gum-conversations": conversations, "gum-vlogs": vlogs}[name]


def is_taken_back(word, words):
    while not word.deprel.startswith("reparandum"):
        if not int(word.head):
            return False
        word = words[int(word.head) - 1]
    return True


def removed_ids(rules, sentences):
    """The rules get nothing but forms."""
    lines = []
    for sentence in sentences:
        lines += [f"{word.id}\t{word.form}\t_\t_\t_\t_\t_\t_\t_\t_\n" for word in sentence.words] + ["\n"]
    drafts = [Draft(bare.comments, bare.words, bare.words, has_tree=False) for bare in tt.read("".join(lines))]
    find = rules.for_cleaning().rules[0].finder(has_tree=False)
    found = [words for start in range(0, len(drafts), AT_ONCE) for words in find(drafts[start : start + AT_ONCE])]
    return [{word[ID] for word in words} for words in found]


def figures(rules, texts):
    sentences = list(tt.read("".join(texts)))
    start = time.process_time()
    removed = removed_ids(rules, sentences)
    seconds = time.process_time() - start
    counts = Counter()
    for sentence, ids in zip(sentences, removed, strict=True):
        for word in sentence.words:
            if not word.deprel.startswith(NOT_COUNTED):
                counts[word[ID] in ids, is_taken_back(word, sentence.words)] += 1
    right, wrong, missed = counts[True, True], counts[True, False], counts[False, True]
    words = sum(len(sentence.words) for sentence in sentences)
    return (
        f"F {percent(2 * right, 2 * right + wrong + missed):.1f}; precision {percent(right, right + wrong):.1f}; "
        f"recall {percent(right, right + missed):.1f} of {right + missed}; "
        f"wrongly removed {wrong} of {wrong + counts[False, False]}; {words / seconds:,.0f} words a second"
    )


def measure(args, train, encoder):
    start = time.process_time()
    rules = tt.load_rules({"rules": [RULE]}).fit("".join(corpus(args, train)), encoder=encoder)
    label = f"{encoder or 'linear'}; {train}"
    print(f"{label}; fitted in {time.process_time() - start:.0f} s; held out: {rules.report}", flush=True)
    if args.save:
        rules.save(args.save / f"{Path(encoder or 'linear').name}-{Path(train).name}")
    for test in args.test or TESTS:
        for threshold in THRESHOLDS:
            [spec] = rules.spec()["rules"]
            tried = tt.load_rules({"rules": [spec | {"threshold": threshold}]})
            print(label, test, f"threshold {threshold}", figures(tried, corpus(args, test)), sep="; ", flush=True)


if __name__ == "__main__":
    command_line = arguments(__doc__)
    command_line.add_argument("--train", action="append", metavar="TREEBANK")
    command_line.add_argument("--test", action="append", metavar="TREEBANK")
    command_line.add_argument("--encoder", default="FacebookAI/xlm-roberta-base")
    command_line.add_argument("--save", type=Path, metavar="FOLDER", help="keep the fitted rules in here")
    args = command_line.parse_args()
    for train in args.train or ["gum-train", "sl_sst22-train"]:
        for encoder in (None, args.encoder):
            measure(args, train, encoder)
