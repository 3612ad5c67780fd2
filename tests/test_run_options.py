"""`repeat`, and `mode: add` with `sample`, on rules of any type."""

import pytest
from helpers import EXAMPLES, arcs, chain_parser, cli, forms, read, rules, trees, write

import treetransform as tt

CHAIN = trees("a/0:root b/1:dep c/2:dep d/3:dep")
TRAIN = read(EXAMPLES / "train.conllu")
SHOUT = {"type": "substitute", "set": {"form": {"case": "upper"}}}


def test_repeat_goes_on_until_nothing_changes():
    assert arcs(rules({"type": "reattach", "to": "grandparent", "repeat": True}).apply(CHAIN)[0]) == [
        "0:root 1:dep 1:dep 1:dep"
    ]
    assert forms(rules({"type": "substitute", "set": {"form": "x"}, "repeat": True}).apply(CHAIN)[0]) == ["x x x x"]


def test_pieces_are_repeated_on_and_stay_in_order():
    ruleset = rules({"type": "split", "match": {"not": {"next": {}}}, "repeat": True})
    output, log = ruleset.apply(CHAIN, blind=True)
    assert forms(output) == ["a", "b", "c", "d"]
    assert forms(tt.restore(chain_parser(output), log)) == ["a b c d"]


@pytest.mark.parametrize(
    ("spec", "bound"),
    [
        ({"type": "mirror"}, "1,000 rounds"),
        ({"type": "rewrite", "do": [{"insert": "x", "after": "word", "form": "x"}]}, "adding 1,000 words"),
    ],
)
def test_a_rule_that_never_settles_is_an_error(spec, bound):
    with pytest.raises(tt.DataError, match=f"input:1: rule '{spec['type']}' .* after {bound}"):
        rules({**spec, "repeat": True}).apply(CHAIN)


def test_an_inverse_that_never_settles_does_not_blame_the_log():
    flip = {"type": "relabel", "map": {"dep": "obj", "obj": "dep"}, "repeat": True}
    output, log = rules({"type": "relabel", "to": "dep", "inverse": [flip]}).apply(CHAIN, blind=True)
    with pytest.raises(tt.DataError, match=r"^in an inverse, .* 'a b c d': rule 'relabel' .* 1,000 rounds"):
        tt.restore(chain_parser(output), log)


def test_add_edits_a_copy_of_the_original_for_training_only():
    ruleset = rules({**SHOUT, "mode": "add"}, {"type": "mirror", "mode": "add"})
    output, log = ruleset.apply(CHAIN)
    assert sorted(forms(output)) == ["A B C D", "a b c d", "d c b a"]
    assert output.startswith(CHAIN)
    assert tt.restore(output, log) == CHAIN
    assert forms(ruleset.apply(CHAIN, blind=True)[0]) == ["a b c d"]
    assert "A  root:0  [substituted]" in repr(ruleset.show(CHAIN))


def test_a_copy_that_would_be_the_same_is_not_made():
    assert rules({"type": "substitute", "set": {"lemma": "_"}, "mode": "add"}).apply(CHAIN)[0] == CHAIN


def test_a_copy_can_be_marked_by_a_comment():
    ruleset = rules({"type": "rewrite", "mode": "add", "do": [{"comment": "made", "value": "yes"}]})
    assert [sentence.meta("made") for sentence in tt.read(ruleset.apply(CHAIN)[0])] == [None, "yes"]


def test_sample_draws_a_share_by_the_seed():
    def copies(**keys):
        return set(forms(rules({**SHOUT, "mode": "add", **keys}).apply(TRAIN)[0])) - set(forms(TRAIN))

    assert set() == copies(sample=0) < copies(sample=0.5) < copies()
    assert copies(sample=0.5) == copies(sample=0.5) != copies(sample=0.5, seed=1)


@pytest.mark.parametrize("spec", [{"type": "projectivize"}, {"type": "relabel", "map": {"nsubj": "obj"}}])
def test_no_inverse_runs_for_a_rule_that_only_adds_copies(spec):
    fitted = rules({**spec, "mode": "add", "inverse": [{"type": "relabel", "to": "x"}]}).fit(TRAIN)
    assert fitted.rules[0].way_back().rules == []
    fitted.save("fitted")
    assert tt.load_rules("fitted").digest == fitted.digest != rules(spec).digest
    cli("check", EXAMPLES / "train.conllu", "-r", "fitted")


class OwnKeys(tt.Rule, tag="own_keys"):
    suffix: str
    mode: str = "loud"
    repeat: int = 1

    def sample(self):
        return f"{self.suffix * self.repeat}-{self.mode}"

    def edit(self, draft, words):
        words[0].form += self.sample()
        return 1


def test_a_types_own_fields_come_first():
    ruleset = rules({"type": "own_keys", "suffix": "!", "mode": "add", "repeat": 2})
    assert forms(ruleset.apply(CHAIN)[0]) == ["a!!-add b c d"]


class Shorten(tt.Rule, tag="shorten_by_one"):
    def edit(self, draft, words):
        for word in words:
            word.form = word.form[:-1] or word.form
        draft.set_comment("short", "yes")
        return len(words)


def test_a_plugin_takes_the_keys_too():
    text = trees("abc/0:root")
    output, log = rules({"type": "shorten_by_one", "repeat": True, "mode": "add"}).apply(text)
    assert (forms(output), tt.restore(output, log)) == (["abc", "a"], text)
    assert "# short = yes" in output


@pytest.mark.parametrize(
    ("kind", "line", "message"),
    [
        ("mirror", "repeat: often", "true or false"),
        ("mirror", "mode: copy", "no value of 'mode'"),
        ("mirror", "sample: 0.5", "go with 'mode: add'"),
        ("mirror", "sample: 2", "<= 1"),
        ("mirror", "repaet: true", "Did you mean 'repeat'"),
        ("mirror", "run_options: {}", "unknown key"),
        ("join", "mode: add", "cannot add copies"),
    ],
)
def test_a_wrong_option_is_refused_with_its_line(kind, line, message):
    with pytest.raises(tt.RuleError, match=f"^rules.yaml:3: .*{message}"):
        tt.load_rules(write("rules.yaml", f"rules:\n- type: {kind}\n  {line}\n"))
