"""How well english/questions finds embedded questions blind, and what splitting them does for UDPipe.

The parser learns from the first 3,000 sentences of en_ewt-train, and the pattern was written against that
file, so the tests are on en_ewt-dev and en_gum-speech. They hold few embedded questions, so a synthetic test
joins each statement to the question after it, without punctuation.
"""

from itertools import pairwise

from common import arguments, model_builder, treebank
from scipy.stats import binomtest

import treetransform as tt
from treetransform.edits.draft import scratch
from treetransform.evaluation.score import report
from treetransform.evaluation.stats import is_question
from treetransform.parsers.registry import parser_trainer
from treetransform.rulefiles.load import load_ruleset
from treetransform.training.corpus import parsed, source_of
from treetransform.treebank.reader import Source

QUESTIONS = load_ruleset(["english/questions"])
AS_SPOKEN = tt.load_rules({"rules": [{"type": "join"}]}, "speech/no-punct")


def synthetic(corpus):
    """Each joined pair, and the position of its question."""
    for statement, question in pairwise(source_of(corpus).sentences()):
        lengths = [sum(word[3] != "PUNCT" for word in sentence.words) for sentence in (statement, question)]
        if is_question(question) and not is_question(statement) and min(lengths) > 1 and not question.meta("newdoc id"):
            statement.comments = question.comments = ["# speaker = A"]
            yield AS_SPOKEN.apply(statement.to_conllu() + question.to_conllu())[0], {lengths[0]}


def starts(text, find):
    draft = scratch(next(tt.read(text)))
    return {draft.positions[word[0]] for word in find(draft)}


def share(part, whole):
    low, high = binomtest(part, whole).proportion_ci(method="wilson")
    return f"{part}/{whole} = {part / whole:.0%} ({low:.0%} to {high:.0%})"


def measure(name, cases, view):
    corpus, wanted = zip(*cases, strict=True)
    found = [starts(text, QUESTIONS.rules[0].blind_pattern.find) for text in corpus]
    right = sum(len(ours & gold) for ours, gold in zip(found, wanted, strict=True))
    print(f"{name}: precision {share(right, sum(map(len, found)))}, recall {share(right, sum(map(len, wanted)))}")
    touched = [text for text, ours, gold in zip(corpus, found, wanted, strict=True) if ours or gold]
    for what, texts in (("all", list(corpus)), ("with a question, true or found", touched)):
        split, plain = (Source(parsed(one, texts)) for one in (view._replace(ruleset=QUESTIONS), view))
        scores = report(source_of(texts), split, plain)
        against = scores["against"]
        print(
            f"  {what}: {len(texts)} sentences, LAS {against['LAS']} -> {scores['LAS']}, interval {against['interval']}"
        )


def main():
    args = arguments(__doc__).parse_args()
    train = treebank(args, "en_ewt-train")[:3000]
    view = model_builder(args).train_view(load_ruleset([]), train, parser_trainer("udpipe")).load()
    test = treebank(args, "en_ewt-dev", "en_gum-speech")
    measure("real", [(text, starts(text, QUESTIONS.rules[0].targets)) for text in test], view)
    measure("synthetic", synthetic(test), view)


if __name__ == "__main__":
    main()
