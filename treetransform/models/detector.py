"""Finds, without a tree, the words that a `remove` or `split` rule would match on one."""

from math import log
from typing import TYPE_CHECKING

from msgspec import structs

from ..edits.draft import Draft
from ..errors import RuleError
from ..ruletypes.base import TREE, Finder
from ..treebank.cells import FEATS, FORM, ID, ITEMS, UPOS, Memo, Row
from .linear import Features, Scorer
from .training_data import FOLDS, HeldOut, TrainingData, percent, word_folds

if TYPE_CHECKING:
    from ..ruletypes.detecting import Detecting

DETAIL = Memo(lambda feats: ITEMS[feats].get("VerbForm", "") + ITEMS[feats].get("Case", ""))
_VERBS = ("VERB", "AUX")
_LINKS = ("SCONJ", "CCONJ", "PUNCT")


def _towards_verb(forms: list[str], tags: list[str], kinds: list[str]) -> list[tuple[str, str]]:
    """For each word, the nearest verb before it with its distance, and any conjunction in between."""
    found = []
    verb, distance, link = "none", 0, ""
    for form, tag, kind in zip(forms, tags, kinds, strict=True):
        found.append((f"{verb}{min(distance, 4)}", f"{verb} {link}"))
        distance += 1
        if tag in _VERBS:
            verb, distance, link = kind, 0, ""
        elif tag in _LINKS:
            link = form
    return found


def word_features(draft: Draft, hint: Finder | None) -> list[Features]:
    forms = [word[FORM].lower() for word in draft.words]
    tags = [word[UPOS] for word in draft.words]
    kinds = [word[UPOS] + DETAIL[word[FEATS]] for word in draft.words]
    hinted = {word[ID] for word in hint(draft)} if hint else set()
    before = _towards_verb(forms, tags, kinds)
    after = _towards_verb(forms[::-1], tags[::-1], kinds[::-1])[::-1]
    f, t, k = (["^", "^", *column, "$", "$", "$", "$", "$", "$"] for column in (forms, tags, kinds))
    found = []
    for i, (word, (left, left_link), (right, right_link)) in enumerate(zip(draft.words, before, after, strict=True), 2):
        form, tag, kind = f[i], t[i], k[i]
        features = [
            "bias",
            f"form {form}",
            f"kind {kind}",
            f"form-1 {f[i - 1]}",
            f"form+1 {f[i + 1]}",
            f"form+2 {f[i + 2]}",
            f"forms-1,0 {f[i - 1]} {form}",
            f"forms0,1 {form} {f[i + 1]}",
            f"form,tag-1 {form} {t[i - 1]}",
            f"form,tag+1 {form} {t[i + 1]}",
            f"tag,form-1 {tag} {f[i - 1]}",
            f"tag,form+1 {tag} {f[i + 1]}",
            f"kinds-1,0 {k[i - 1]} {kind}",
            f"kinds0,1 {kind} {k[i + 1]}",
            f"tags-2,-1,0 {t[i - 2]} {t[i - 1]} {tag}",
            f"tags-1,0,1 {t[i - 1]} {tag} {t[i + 1]}",
            f"tags0,1,2 {tag} {t[i + 1]} {t[i + 2]}",
            f"verb-before {left} {tag}",
            f"verb-after {right} {tag}",
            f"verbs {left_link} {right_link} {tag in _VERBS}",
            f"verb-distances {left} {right}",
            f"length {min(len(form), 4)} {f[i + 1].startswith(form)} {f[i + 2].startswith(form)}",
        ]
        if form in f[i + 1 : i + 7]:
            gap = f.index(form, i + 1) - i
            features += (
                f"again {gap} {f[i + 1] == f[i + gap + 1]} {f[i - 1] == f[i + gap - 1]}",
                f"again {tag}",
            )
        if f[i - 1] in f[i + 1 : i + 4]:
            features.append(f"previous-again {f.index(f[i - 1], i + 1) - i}")
        if word[ID] in hinted:
            features.append("blind-pattern")
        found.append(features)
    return found


class Detector:
    def __init__(self, table: list[str], held_out: list[str], threshold: float, hint: Finder | None) -> None:
        self._scorer = Scorer(table)
        self._held_out = HeldOut(held_out)
        self._cutoff = log(threshold / (1 - threshold))
        self._hint = hint
        self.reads = self._scorer.reads

    def find(self, draft: Draft) -> list[Row]:
        if len(draft.words) == 1:
            return []
        held_out = self._held_out.get(draft)
        try:
            scores = list(
                map(float, held_out) if held_out else map(self._scorer.score, word_features(draft, self._hint))
            )
        except ValueError:
            raise RuleError("the table 'held_out' is damaged. Run fit again.") from None
        # The least likely word always stays: a sentence whose words all match would stay whole.
        cutoff = max(self._cutoff, min(scores))
        return [word for word, score in zip(draft.words, scores, strict=True) if score > cutoff]


def learn_rule(rule: "Detecting", data: TrainingData) -> "Detecting":
    """The rule with a model of where its words go back, and with a detector unless its blind pattern does better."""
    from .attachment import learn_attachment

    drafts = data.sample()
    targets = [{word[ID] for word in rule.targets(draft)} for draft in drafts]
    rivals = {"pattern as written": structs.replace(rule, detector=[], held_out=[])} if rule.hint else {}
    if rule.pattern_for(True).reads & TREE:
        rivals["detector"] = _with_detector(rule, data, drafts, targets)
    results = []
    for measure, rival in rivals.items():
        find = rival.finder(False)
        assert find
        found = [{word[ID] for word in find(draft)} for draft in drafts]
        right = sum(len(guessed & wanted) for guessed, wanted in zip(found, targets, strict=True))
        guesses, wanted = sum(map(len, found)), sum(map(len, targets))
        figures = {"precision": percent(right, guesses), "recall": percent(right, wanted), "of": wanted}
        results.append((percent(2 * right, guesses + wanted), measure, figures, rival, found))
    _, chosen, _, rule, found = max(results, key=lambda result: (result[1] == rule.fit, result[0]))
    for _, measure, figures, _, _ in results:
        data.note(rule.name, measure if measure == chosen else f"{measure} (not used)", **figures)
    loose = [guessed | gold for guessed, gold in zip(found, targets, strict=True)]
    return structs.replace(rule, restore=learn_attachment(rule, data, drafts, loose))


def _with_detector(rule: "Detecting", data: TrainingData, drafts: list[Draft], targets: list[set[str]]) -> "Detecting":
    import numpy

    from .estimate import Examples, log_odds

    answers = numpy.array([w[ID] in wanted for d, wanted in zip(drafts, targets, strict=True) for w in d.words])
    folds = numpy.array(word_folds(drafts))
    examples = Examples([x for d in drafts for x in word_features(d, rule.hint)], data.columns & {UPOS})
    scores = numpy.zeros(len(answers))
    for fold in range(FOLDS):
        weights = log_odds(examples.matrix[folds != fold], answers[folds != fold])
        scores[folds == fold] = (examples.matrix[folds == fold] @ weights)[:, 0]
    texts = (f"{score:.1f}" for score in scores.tolist())
    return structs.replace(
        rule,
        detector=examples.table(["yes"], log_odds(examples.matrix, answers)),
        held_out=HeldOut.table(drafts, [[next(texts) for _ in draft.words] for draft in drafts]),
    )
