"""`clean` takes out what the speaker did not mean to say, and no more."""

import subprocess
from pathlib import Path

import pytest
from helpers import CHAIN, EXAMPLES, PROGRAM, SHARED, cli, command, needs_shared, read, rules, treebank, trees, write

import treetransform as tt
from treetransform.pipeline.tokens import places

SETS = {"en": "speech/english", "fr": "speech/french", "de": "speech/german"}
ENGLISH = tt.load_rules("speech/english")


@needs_shared
def test_every_line_of_the_reference_comes_out_right():
    rows = [line.split("\t") for line in read(SHARED / "faults/disfluent.tsv").splitlines()[1:]]
    assert [tt.load_rules(SETS[language]).clean(said).text for language, said, _ in rows] == [row[2] for row in rows]


@pytest.mark.parametrize(
    ("said", "fluent"),
    [
        ("Um, we left.", "We left."),
        ("um, we left", "we left"),
        ("Uh, iPhones are dear.", "iPhones are dear."),
        ("I want, uh, a seat.", "I want a seat."),
        ("If it rains, we, we stay.", "If it rains, we stay."),
        ("take 5, uh, 6 and 7", "take 5, 6 and 7"),
        ("we left, uh.", "we left."),
        ("we left uh", "we left"),
        ("we left [laughter], and slept", "we left, and slept"),
        ("we left, [laughter], and slept", "we left, and slept"),
        ("we left[laughter]early", "we left early"),
        ("(laughs) We left. (Sighs)", "We left."),
        ("Um. We left. Uh. Then it rained.", "We left. Then it rained."),
        ('she said "Uh, we left" (um, twice)', 'she said "We left" (twice)'),
        ("he said (um) no", "he said no"),
        ("we left, (um), and slept", "we left, and slept"),
        ('it is 6" um. Then we left', 'it is 6". Then we left'),
        ('she said "Um. We left"', 'she said "We left"'),
        ('she said "uh... we left"', 'she said "we left"'),
        ('say "yes" um "no"', 'say "yes" "no"'),
        ("I was—um—late", "I was—late"),
        ("I—I think so", "I think so"),
        ("I-- I think so", "I think so"),
        ("we... we left", "we left"),
        ("uh... we left uh...", "we left..."),
        ("on Monday, I mean, Tuesday, at five, sorry, six", "on Tuesday, at six"),
        ("from the old town, um, no wait, from the port", "from the port"),
        ("to Boston i mean to Denver", "to Denver"),
        ("ça va uh bien", "ça va bien"),
        ("c\u0327a va uh bien", "c\u0327a va bien"),
    ],
)
def test_marks_spaces_and_capitals_follow(said, fluent):
    assert ENGLISH.clean(said).text == fluent


@pytest.mark.parametrize(
    "said",
    [
        "Yeah, I did. Nope, she didn't.",
        "Well, okay, wow.",
        "Uh-huh, that one. Mhm, that too. Uh huh, and that.",
        "Wait — what? It was… fine.",
        "he said [inaudible] to [name] in [the old town] [1]",
        "it went on and on and on",
        "[Music]",
        'he says "um" a lot, and “Uh.”',
        "call 555 1234, sorry, 1235",
        "not to Boston, no, to Denver",
        "back to what I mean to say",
        "I said to him sorry to bother you",
        "I love Paris, I mean, Paris is great",
        "  two  spaces\tand a tab ",
        "",
    ],
)
def test_what_was_meant_stays(said):
    assert ENGLISH.clean(said) == (said, [])


def test_the_spans_that_went_are_given_by_rule():
    said = "a flight to Boston, uh, I mean, to Denver"
    fluent = ENGLISH.clean(said)
    assert str(fluent) == "a flight to Denver"
    assert [(span.text, span.rule) for span in fluent.removed] == [
        ("to Boston,", "english-corrections"),
        ("uh,", "fillers"),
        ("I mean,", "english-corrections"),
    ]
    assert [said[span.start : span.end] for span in fluent.removed] == [span.text for span in fluent.removed]


def test_each_line_of_a_string_is_an_utterance_and_a_list_gives_a_list():
    fluent = ENGLISH.clean("  uh we left\r\n\r\num\nso  uh  late ")
    assert fluent.text == "  we left\r\n\r\num\nso  late "
    assert [(span.start, span.end) for span in fluent.removed] == [(2, 4), (23, 25)]
    assert [one.text for one in ENGLISH.clean(iter(["uh yes", "", "no um"]))] == ["yes", "", "no"]


def test_a_path_is_sent_to_clean_file():
    with pytest.raises(tt.UsageError, match="clean_file"):
        ENGLISH.clean(write("said.txt", "uh yes"))


def test_use_says_which_rules_clean_and_which_simplify():
    ruleset = rules(*({"type": "remove", "blind": {"form": use}, "use": use} for use in ("both", "parser", "clean")))
    assert ruleset.clean("both parser clean stay").text == "parser stay"
    output, log = ruleset.apply(trees("both parser clean stay"))
    assert [sentence.forms() for sentence in tt.read(output)] == [["clean", "stay"]]
    assert list(log.summary.notes) == ["remove", "remove (2)"]


def test_other_edits_leave_the_text_alone():
    ruleset = rules(
        {"type": "substitute", "set": {"form": {"case": "lower"}}},
        {"type": "collapse", "expressions": ["in spite of"]},
        {"type": "mirror"},
        {"type": "remove", "blind": {"form": "like"}},
    )
    assert ruleset.clean("We came LIKE in spite of it").text == "We came in spite of it"


def test_a_fitted_set_still_keeps_punctuation_and_answers_and_needs_no_tags():
    tt.load_rules("speech/english").fit(EXAMPLES / "train.conllu").save("fitted")
    assert tt.load_rules("fitted").clean("Yes, we, we left, um, early. [laughter]").text == "Yes, we left early."


def test_a_fitted_detector_finds_self_corrections():
    animals = ["cat", "dog", "fox", "hen", "owl", "pig"] * 10
    fixed = [f"a/4:reparandum {animal}/4:reparandum oops/4:reparandum cow/5:nsubj ran/0:root" for animal in animals]
    fluent = [f"the/2:det {animal}/3:nsubj ran/0:root" for animal in animals]
    fitted = tt.load_rules("speech/universal").fit(trees(" | ".join([*fixed, *fluent])))
    assert fitted.clean("a hen oops cow ran") == ("cow ran", [(0, 10, "a hen oops", "self-corrections")])


def test_a_detector_for_clean_learns_the_same_with_and_without_tags():
    def detector(tag):
        fixed = [f"a/3:reparandum {animal}{tag}/3:reparandum cow/4:nsubj ran/0:root" for animal in ("cat", "dog") * 9]
        rule = {"type": "remove", "use": "clean", "match": {"deprel": "reparandum"}}
        return tt.load_rules({"rules": [rule]}).fit(trees(" | ".join(fixed))).rules[0].detector

    assert detector("/NOUN/Case=Nom") == detector("") != []


def test_a_rule_that_reads_tags_gets_them_from_a_tagger():
    write("tags.yaml", "rules: [{type: remove, blind: {upos: INTJ}}]")
    write("said.txt", "gosh we left\n")
    assert "utterance 1: rule 'remove' reads UPOS" in cli("clean", "said.txt", "-r", "tags.yaml", status=2).err
    tagger = command(r"print(text.replace('\tgosh\t_\t_', '\tgosh\t_\tINTJ'), end='')")
    assert cli("clean", "said.txt", "-r", "tags.yaml", "--tagger", tagger).out == "we left\n"


def test_the_command_reads_a_pipe_and_counts():
    said = b"Um, we left.\nYes.\n"
    done = subprocess.run([*PROGRAM, "clean", "-", "-r", "speech/english"], input=said, capture_output=True, check=True)
    assert done.stdout == b"We left.\nYes.\n"
    assert b"2 utterances, 7 words -> 5 words" in done.stderr


def test_the_input_is_never_overwritten():
    write("said.txt", "uh yes\n")
    assert "would overwrite" in cli("clean", "said.txt", "-r", "speech/english", "-o", "said.txt", status=2).err
    assert read("said.txt") == "uh yes\n"


def test_the_bytes_do_not_depend_on_the_processes():
    write("said.txt", "".join(f"Um, we we left at {number}.\n" for number in range(1200)))
    ENGLISH.clean_file("said.txt", "fluent.txt", jobs=2)
    assert read("fluent.txt") == "".join(f"We left at {number}.\n" for number in range(1200))


def test_the_encoding_stays():
    write("said.txt", "äh, schön\n".encode("utf-16"))
    cli("clean", "said.txt", "-r", "speech/german", "--encoding", "utf-16", "-o", "fluent.txt")
    assert Path("fluent.txt").read_bytes() == "schön\n".encode("utf-16")


def test_marks_name_the_rule_and_replace_those_of_an_earlier_run():
    write("said.conllu", trees("well uh/misc=Lang=en we/misc=Removed=old left"))
    output = cli("run", "said.conllu", "-r", "speech/english", "--parser", CHAIN, "--mark").out
    assert [str(word.misc) for word in next(tt.read(output))] == ["_", "Lang=en|Removed=fillers", "_", "_"]


@needs_shared
def test_written_text_keeps_its_words():
    content = lost = 0
    sentences = list(tt.read(treebank("en_ewt-dev")))
    texts = [" ".join(sentence.meta("text").split()) for sentence in sentences]
    for sentence, text, fluent in zip(sentences, texts, ENGLISH.clean(texts), strict=True):
        spans = places(text, sentence.forms()) or []
        for word, (start, end) in zip(sentence, spans, strict=False):
            if word.deprel not in ("discourse", "reparandum", "punct"):
                content += 1
                lost += any(span.start < end and start < span.end for span in fluent.removed)
    assert content > 20_000
    assert lost < content / 1000
