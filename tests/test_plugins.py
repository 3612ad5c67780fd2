"""Rule types that users write. Whatever they do, the laws hold or `apply` refuses."""

import pytest
from helpers import EXAMPLES, arcs, chain_parser, column, forms, read, rules, stripped, trees

import treetransform as tt
from treetransform.treebank.cells import FORM, HEAD

TEXT = "# text = we go home\n" + trees("we/2:nsubj go/VERB/0:root home/2:obl")
EDITS = {}


class Custom(tt.Rule, tag="custom"):
    def edit(self, draft, words):
        EDITS[self.name](draft, words)
        return 1


def plugin(edit):
    EDITS[edit.__name__] = edit
    return rules({"type": "custom", "name": edit.__name__})


def assign_by_index(draft, words):
    words[0][FORM] = "they"


def assign_by_name(draft, words):
    words[0].form = words[0].form.replace("we", "they")


def assign_around_a_set(draft, words):
    words[0][FORM] = "you"
    draft.set(words[0], FORM, "I")
    words[0][FORM] = "they"


def leave_out_of_an_order(draft, words):
    draft.reorder([words[2], words[1]])


def insert_a_word(draft, words):
    word = draft.insert(1, "all", head=words[0][0], deprel="det")
    word.form = "both"


@pytest.mark.parametrize(
    ("edit", "text"),
    [
        (assign_by_index, "they go home"),
        (assign_by_name, "they go home"),
        (assign_around_a_set, "they go home"),
        (leave_out_of_an_order, "home go"),
        (insert_a_word, "we both go home"),
    ],
)
@pytest.mark.parametrize("blind", [False, True])
def test_an_edit_takes_effect_and_is_undone(edit, text, blind):
    output, log = plugin(edit).apply(TEXT, blind=blind)
    assert forms(output) == [text] == [next(tt.read(output)).meta("text")]
    assert tt.restore(output, log) == TEXT
    if blind:
        assert stripped(tt.restore(chain_parser(output), log)) == stripped(TEXT)


@pytest.mark.parametrize(
    ("parse", "tree"),
    [
        ("we/2:nmod both/3:nsubj go/0:root home/3:obl", "2:nmod 0:root 2:obl"),
        ("we/2:nsubj both/0:root go/2:dep home/3:obl", "2:nsubj 0:root 2:obl"),
    ],
)
def test_the_dependents_of_an_inserted_word_pass_to_its_head(parse, tree):
    assert arcs(tt.restore(trees(parse), plugin(insert_a_word).apply(TEXT, blind=True)[1])) == [tree]


def order_a_new_word(draft, words):
    draft.reorder([*words, ["4", "now", *"____", "2", "advmod", "_", "_"]])


def change_the_list(draft, words):
    draft.words.reverse()


def replace_the_list(draft, words):
    draft.words = draft.words[1:]


def change_an_id(draft, words):
    words[0][0] = "7"


def add_a_comment(draft, words):
    draft.comments.append("# seen")


def close_a_cycle(draft, words):
    words[1].parent = words[0]


def write_a_number(draft, words):
    words[0][FORM] = 5


@pytest.mark.parametrize(
    "edit",
    [order_a_new_word, change_the_list, replace_the_list, change_an_id, add_a_comment, close_a_cycle, write_a_number],
)
def test_what_could_not_be_undone_is_refused(edit):
    with pytest.raises(tt.DataError, match=f"input:1: in rule '{edit.__name__}'"):
        plugin(edit).apply(TEXT)


def test_children_follow_a_new_head():
    def count_children(draft, words):
        before = len(draft.children["2"])
        draft.set(words[2], HEAD, "1")
        draft.set(words[0], FORM, f"{before}{len(draft.children['2'])}")

    assert column(plugin(count_children).apply(TEXT)[0], 1)[0] == "21"


def test_a_plugin_can_stand_between_fitted_rules():
    def shout(draft, words):
        for word in words:
            word.lemma = word.form.upper()

    EDITS["shout"] = shout
    treebank = read(EXAMPLES / "train.conllu")
    ruleset = tt.load_rules("speech/best", {"rules": [{"type": "custom", "name": "shout"}]}, "ud/simplify").fit(
        treebank
    )
    assert tt.restore(*ruleset.apply(treebank)) == treebank
