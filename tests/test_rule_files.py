import re

import jsonschema
import pytest
import yaml
from helpers import CASES, REFERENCE, cli, column, read, trees, write

import treetransform as tt
from treetransform.rulefiles.load import locate, shipped_names

RULE = "rules:\n  - type: remove\n    match: {upos: INTJ}\n"


def test_words_that_look_like_values_are_text():
    output, _ = tt.load_rules(CASES / "words-that-look-like-values.yaml").apply(
        trees("no on yes null 007 1.10 12:30 7 1.1 750 True")
    )
    assert column(output, 1) == ["no"] * 7 + ["7", "1.1", "750", "True"]


def test_a_repeated_key_is_named_with_its_line():
    assert (
        "repeated-key.yaml:5: the key 'match' is repeated"
        in cli("rules", "show", CASES / "repeated-key.yaml", status=2).err
    )


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("rule: []", 1, "Did you mean 'rules'?"),
        ("rules:\n  - type: remov", 2, "Did you mean 'remove'?"),
        (RULE + "    restor: {}", 4, "Did you mean 'restore'?"),
        (RULE + "    restore:\n      atach: next", 5, "Did you mean 'attach'?"),
        (RULE + "    restore: {attach: claus}", 4, "Did you mean 'clause'?"),
        (RULE + "    blind:\n      prev:\n        upso: X", 6, "Did you mean 'upos'?"),
        (RULE + "    blind: {feat.Case: Nom}", 4, "Did you mean 'feats.Case'?"),
        (RULE + "    blind: {form: {regexp: a}}", 4, "Did you mean 'regex'?"),
        (RULE + "    blind: {form: {regex: '('}}", 4, "bad regular expression"),
        (RULE + "    blind: {deprel: obj}", 4, "cannot test the tree"),
        (RULE + "    blind: {form: }", 4, "expected a value"),
        (RULE + "    blind: {form: {same_as: other}}", 4, "no word is named 'other'"),
        (RULE + "    blind: {form: {file: none.txt}}", 4, "there is no file"),
        (RULE + "    subtree: perhaps", 4, "true or false"),
        (RULE + "\tfit: false", 4, "Indent with spaces"),
        (RULE + "  - type: join", 4, "must be the first rule"),
        ('rules:\n  - type: substitute\n    set:\n      form: "a\\tb"', 4, "cannot stand in this cell"),
        ("rules:\n  - type: substitute\n    set:\n      form: ''", 4, "cannot stand in this cell"),
        ("rules:\n  - type: substitute\n    set:\n      head: 0", 4, "unknown key 'head'"),
        ("rules:\n  - type: substitute\n    set:\n      form: {form: lemma}", 4, "Did you mean 'from'?"),
        ("rules:\n  - type: relabel", 2, "relabel needs"),
        (RULE + "    blind: {pos: X}", 4, "Did you mean 'upos' or 'xpos'?"),
        ("include: speech/spanish", 1, "no set of its own, use speech/universal"),
        ("include: speech/no-disf", 1, "Did you mean 'speech/no-disfl'?"),
        ("include: rules.yaml", 1, "includes itself"),
        ("include: speech/no-disfl\noverride: {filler: skip}", 2, "Did you mean 'fillers'?"),
        ("format: 2\nnew_key: 1", 1, "Upgrade"),
        ("rules: !!python/object/apply:os.mkdir [made]", 1, "tags"),
        ("rules: " + "[" * 100, 1, "nested deeper than the limit"),
        ("rules: &a [*a]", 1, "no finished anchor"),
        (
            "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 20}]\n" for n in range(9)),
            5,
            "aliases expand",
        ),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_an_error_gives_file_line_and_remedy(text, line, message):
    with pytest.raises(tt.RuleError, match=rf"^rules.yaml:{line}: .*{re.escape(message)}"):
        tt.load_rules(write("rules.yaml", text))


def test_a_rule_file_as_windows_saves_it():
    write("saved.yaml", "\ufeff" + read(REFERENCE).replace("\n", "  \r\n"))
    assert tt.load_rules("saved.yaml").digest == tt.load_rules(REFERENCE).digest
    with pytest.raises(tt.RuleError, match="not UTF-8"):
        tt.load_rules(write("wide.yaml", RULE.encode("utf-16")))


def test_a_table_as_a_spreadsheet_saves_it():
    write("rules.yaml", "rules: [{type: substitute, classes: {file: table.tsv}}]")
    write("table.tsv", '"dog"\t"NOUN"\t"cat"\r\nrun \t VERB\tgo\t\r\n')
    assert column(tt.load_rules("rules.yaml").apply(trees("dog/NOUN run/VERB"))[0], 1) == ["cat", "go"]
    write("table.tsv", "\r\n")
    with pytest.raises(tt.RuleError, match="lists nothing"):
        tt.load_rules("rules.yaml")


def test_includes_are_relative_to_their_file_and_can_be_overridden(tmp_path):
    (tmp_path / "sets").mkdir()
    write("sets/words.txt", "like\n")
    write(
        "sets/base.yaml",
        "include: speech/no-disfl\noverride: {gaps: skip, fillers: {blind: {form: {file: words.txt}}}}",
    )
    write("sets/top.yaml", "include: base.yaml")
    assert column(tt.load_rules("sets/top.yaml").apply(trees("like eee [gap]"))[0], 1) == ["eee", "[gap]"]


def test_a_failing_example_says_what_came_out():
    write("rules.yaml", RULE + "    examples:\n      - {input: uh/INTJ go, output: uh go}")
    assert (
        "rules.yaml:5: rule 'remove'\nexpected: uh go\n   found: go" in cli("rules", "test", "rules.yaml", status=1).out
    )


def test_the_schema_takes_every_shipped_set_and_refuses_a_wrong_key():
    validator = jsonschema.Draft202012Validator(cli("rules", "schema").json)
    for path in [REFERENCE, *map(locate, shipped_names())]:
        validator.validate(yaml.safe_load(read(path)))
    assert not validator.is_valid({"rules": [{"type": "remove", "match": {"prev": {"upso": "X"}}}]})
    assert not validator.is_valid({"rules": [{"type": "split", "strip_subtypes": True}]})
