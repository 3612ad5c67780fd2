"""Reading transcripts, and writing them back with cuts. The samples are made up, and were written by a model."""

import csv
import gzip
import io
import json
import re
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest
from helpers import ROOT
from hypothesis import given
from hypothesis import strategies as st

from treetransform.errors import DataError, UsageError
from treetransform.transcripts.formats import open_transcript
from treetransform.transcripts.utterance import Cut, with_cuts
from treetransform.treebank.reader import Source

SAMPLES = ROOT / "tests/transcripts"
CONLLU = "# sent_id = 1\n1\tHi\t_\t_\t_\t_\t0\troot\t_\t_\n\n"


def sample(name):
    return (SAMPLES / name).read_bytes().decode()


def opened(file, content=None, **options):
    content = sample(file) if content is None else content
    return open_transcript(Source(content if isinstance(content, bytes) else content.encode(), name=file), **options)


def utterances(file, content=None, **options):
    return list(opened(file, content, **options).utterances())


def texts(file, content=None, **options):
    return [utterance.text for utterance in utterances(file, content, **options)]


def turns(file, content=None, **options):
    found = utterances(file, content, **options)
    return [(*map(utterance.comments.get, ("speaker", "start", "end")), utterance.text) for utterance in found]


def times(utterance):
    return [(utterance.text[word.start : word.end], word.begins, word.ends) for word in utterance.times]


def filler_cuts(text):
    return [Cut(*match.span()) for match in re.finditer(r"^(?:u[hm]\b ?)+| u[hm]\b", text)]


def cleaned(file, content=None, cuts=filler_cuts, **options):
    def cutter(found):
        found = iter(found)
        while batch := list(islice(found, 2)):
            yield from (cuts(utterance.text) for utterance in batch)

    return "".join(opened(file, content, **options).rewritten(cutter))


def srt(*cues, length=1, step=1):
    def clock(time):
        return f"00:{time // 60:02}:{time % 60:02},000"

    return "".join(
        f"{index + 1}\n{clock(index * step)} --> {clock(index * step + length)}\n{text}\n\n"
        for index, text in enumerate(cues)
    )


def textgrid(tiers):
    lines = ['File type = "ooTextFile"', 'Object class = "TextGrid"', "", 0, 9, "<exists>", len(tiers)]
    for name, intervals in tiers.items():
        lines += ['"IntervalTier"', f'"{name}"', 0, 9, len(intervals)]
        for start, end, text in intervals:
            lines += [start, end, f'"{text}"']
    return "".join(f"{line}\n" for line in lines)


ALL = sorted(path.name for path in SAMPLES.iterdir())
KEPT = [name for name in ALL if Path(name).suffix in (".txt", ".csv", ".tsv", ".jsonl", ".srt", ".vtt")]


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_byte_order_mark_and_line_ends_change_nothing(name, line_end):
    saved = "\ufeff" + sample(name).replace("\n", line_end)
    assert utterances(name, saved) == utterances(name)
    if name in KEPT:
        assert cleaned(name, saved, cuts=lambda text: []) == saved
        assert cleaned(name, saved) == "\ufeff" + cleaned(name).replace("\n", line_end)


@pytest.mark.parametrize("name", ALL)
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused_with_its_name(name, data):
    text = sample(name)
    start = data.draw(st.integers(0, len(text)))
    end = start + data.draw(st.integers(0, 30))
    text = text[:start] + data.draw(st.text('\n\t\r\1\x15 "<>[]{}&:,-.1é\u0301\ufeff♪', max_size=3)) + text[end:]
    try:
        for utterance in utterances(name, text):
            assert utterance.text and utterance.text == " ".join(utterance.text.split())
            assert all(re.fullmatch(r"[^\s=]+", key) and "\n" not in value for key, value in utterance.comments.items())
        cleaned(name, text)
    except (DataError, UsageError) as error:
        assert name in str(error)


# Which format


@pytest.mark.parametrize("name", ["a.conllu", "a.txt", "a.tsv", "input", "a.unknown"])
def test_a_treebank_is_no_transcript(name):
    assert opened(name, CONLLU) is None
    assert opened(name, CONLLU.partition("\n")[2]) is None
    assert opened(name, CONLLU.partition("\n")[2].expandtabs()) is None
    with pytest.raises(UsageError, match="looks like CoNLL-U"):
        opened(name, CONLLU, only=True)


def test_an_unknown_extension_is_lines_only_if_asked():
    assert opened("input", "hello\n") is None
    assert texts("input", "hello\n", only=True) == texts("input", "hello\n", text=True) == ["hello"]


@pytest.mark.parametrize(
    ("file", "name"),
    [
        *[(f"call.{name}", name) for name in ("csv", "tsv", "jsonl", "srt", "vtt")],
        ("call.json", "whisper"),
        ("play.cha", "chat"),
        ("call.TextGrid", "textgrid"),
        ("call.eaf", "elan"),
    ],
)
def test_markup_is_not_read_as_lines_by_accident(file, name):
    for disguise, options in [(file, {"text": True}), ("a.txt", {}), ("input", {"only": True})]:
        with pytest.raises(UsageError, match=f"Use --from {name}\\b"):
            opened(disguise, sample(file), **options)
    assert utterances("a.txt", sample(file), name=name) == utterances(file)
    assert utterances(file, name="lines")[0].number == 1


def test_a_compressed_file_is_known_by_its_inner_extension():
    Path("A.SRT.gz").write_bytes(gzip.compress(sample("call.srt").encode()))
    assert list(open_transcript(Source("A.SRT.gz")).utterances()) == utterances("call.srt")


def test_options_that_do_not_fit_are_refused():
    with pytest.raises(UsageError, match="--column is for"):
        opened("call.srt", column="text")
    with pytest.raises(UsageError, match="Did you mean 'vtt'"):
        opened("call.vtt", name="webvtt")


def test_a_treebank_loads_no_reader():
    code = (
        "import sys; from treetransform.transcripts.formats import *; open_transcript(Source(b'', name='a.conllu'));"
        "print(sorted(name for name in sys.modules if 'transcripts.' in name or name == 'rustling'))"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert loaded == "['treetransform.transcripts.formats', 'treetransform.transcripts.utterance']\n"


# Lines


def test_lines_with_speakers():
    assert [(one.number, one.comments["speaker"], one.text) for one in utterances("call.txt")] == [
        (1, "MARY", "uh I need a flight at 10:30"),
        (2, "Speaker 1", "to Zürich?"),
        (4, "Dr. Lee", "um yes, see https://example.org/a"),
        (5, "Dr. Lee", "and uh back on Friday [laughter]"),
    ]
    assert cleaned("call.txt") == re.sub("u[hm] ", "", sample("call.txt"))


@pytest.mark.parametrize(
    "content",
    [
        "Note: bring a coat\n",
        "At 10:30 we left\nhttps://example.org is down\n",
        "It rained.\nVerdict: we stayed.\nIt was fine.\n",
        "he said this: no\nshe said that: yes\n",
        "yes,no\nwell, text, I think\n",
    ],
)
def test_a_colon_alone_makes_no_speaker(content):
    assert turns("a.txt", content) == [(None, None, None, line) for line in content.splitlines()]


def test_other_ways_to_start_a_line():
    content = "[00:01:05] agent: uh\n[01:06.5 --> 01:08.0] [SPEAKER_00]: um  hi\nAna (laughing):\nuh no\n"
    assert turns("a.txt", content) == [
        ("agent", "65", None, "uh"),
        ("SPEAKER_00", "66.5", "68", "um hi"),
        ("Ana", None, None, "uh no"),
    ]
    assert (
        cleaned("a.txt", content) == "[00:01:05] agent:\n[01:06.5 --> 01:08.0] [SPEAKER_00]: hi\nAna (laughing):\nno\n"
    )


@pytest.mark.parametrize(
    "layout",
    [
        "{name}  {time}\n{text}\n\n",
        "[{name}] 00:{time}\r\n{text}\r\n\r\n",
        "{name} ({time}):\n{text}\n\n",
        "{name} ({time}): {text}\n",
        "{name} [00:{time}]: {text}\n",
        "{name}: [{time}] {text}\n",
        "({time}) {name}: {text}\n",
        "00:{time} {name}: {text}\n",
        "00:{time}\n{name}: {text}\n",
        "**{name}:** [{time}] {text}\n\n",
        "[{time}] **{name}**: {text}\n",
    ],
)
def test_names_and_times_as_transcription_services_write_them(layout):
    said = [("Ann Lee", "00:03", "uh at 10:30"), ("Ben", "01:10", "um yes")]
    content = "".join(layout.format(name=name, time=time, text=text) for name, time, text in said)
    assert turns("a.txt", content) == [("Ann Lee", "3", None, "uh at 10:30"), ("Ben", "70", None, "um yes")]
    assert cleaned("a.txt", content) == re.sub("u[hm] ", "", content)


def test_a_time_that_was_said_stays():
    content = "Friday 10:30\n10:30 is fine\nYes [00:01:05]\nwe left (10:30): late\n"
    assert turns("a.txt", content) == [(None, None, None, line) for line in content.splitlines()]


def as_cues(lines):
    return "".join(f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{line}\n\n" for n, line in enumerate(lines, 1))


@pytest.mark.parametrize(
    ("label", "names"),
    [
        ("[{}]", ["SPEAKER_00", "Speaker 2"]),
        ("{}:", ["john smith", "Lee, Ben", "john smith", "Ben's iPhone", "Lee, Ben", "+1 555 0100"]),
    ],
)
def test_speakers_that_do_not_look_like_names(label, names):
    lines = [f"{label.format(name)} uh yes: at ten." for name in names]
    for file, content in (("a.txt", "\n".join(lines)), ("a.srt", as_cues(lines))):
        assert [(who, text) for who, _, _, text in turns(file, content)] == [(who, "uh yes: at ten.") for who in names]
        assert cleaned(file, content) == content.replace("uh ", "")


def test_only_a_line_with_cuts_is_normalised():
    assert cleaned("a.txt", "cafe\u0301  open\ncafe\u0301 uh  open") == "cafe\u0301  open\ncafé  open"


# Tables


def test_a_table_gives_its_other_cells_as_comments():
    first, second, third = utterances("call.csv")
    assert first.comments == {"id": "1", "speaker": "agent", "start": "0.5", "end": "2.25", "call_topic": "travel"}
    assert second.text == 'I need um a "cheap" flight to Zürich'
    assert (third.number, third.text) == (3, "on Friday")
    assert cleaned("call.csv") == re.sub("u[hm] ", "", sample("call.csv"))


@pytest.mark.parametrize(
    "content",
    [
        "who;start;text\nA;1,5;uh yes, please\n",
        "sep=|\nwho|start|text\nA|1.5|uh yes, please\n",
        'Calls in March,,\n\nwho,start,text\n,,\nA,0:01.5,"uh yes, please"\n',
        'Speaker ID, start_ms, Text\nA, 1500, "uh yes, please"\n',
        '"who","start","said"\n"A","1.5","uh yes, please"',
    ],
)
def test_tables_as_spreadsheets_save_them(content):
    assert turns("a.csv", content) == [("A", "1.5", None, "uh yes, please")]
    assert cleaned("a.csv", content) == content.replace("uh ", "")


def test_quotation_marks_in_tsv_may_be_text():
    assert texts("call.tsv")[1] == '"cheap" um flights to Zürich'
    assert cleaned("call.tsv") == re.sub("u[hm] ", "", sample("call.tsv"))
    assert texts("a.tsv", 'id\ttext\n1\t"a ""b"""\n') == ['a "b"']
    assert texts("a.tsv", 'id\ttext\n1\t"one\n2\ttwo"\n') == ['"one', 'two"']


def test_whispers_tsv_has_milliseconds():
    assert turns("a.tsv", "start\tend\ttext\n0\t2500\thello\n") == [(None, "0", "2.5", "hello")]


def test_several_columns_of_text_need_a_choice():
    content = "id,question,answer\n1,how are you,quite well\n"
    with pytest.raises(UsageError, match=r"--column\. Its columns are: id, question, answer"):
        opened("a.csv", content)
    with pytest.raises(UsageError, match="Did you mean 'answer'"):
        opened("a.csv", content, column="answr")
    assert texts("a.csv", content, column="Answer") == ["quite well"]


def test_a_field_cannot_pass_for_a_comment_of_conllu():
    content = 'said,text,sent_id,newdoc id,a=b,a b,,start\nhi,x,1,2,3,"4\n5",6,Monday\n'
    assert utterances("a.csv", content, column="said")[0].comments == {
        "source_text": "x",
        "source_sent_id": "1",
        "source_newdoc_id": "2",
        "a_b": "3",
        "a_b_2": "4 5",
        "column_7": "6",
        "source_start": "Monday",
    }


def test_a_cut_makes_no_formula_and_breaks_no_row():
    assert cleaned("a.csv", 'text\nuh =1+1\n=2 uh\nuh "a" b\nuh\n') == 'text\n\'=1+1\n=2\n"""a"" b"\n""\n'


def test_a_line_break_outlasts_the_word_beside_it():
    assert cleaned("a.csv", 'text\n"one\nuh two uh\nthree"\n') == 'text\n"one\ntwo\nthree"\n'


@given(st.lists(st.lists(st.sampled_from(["uh", "a", '"', ",", "\n", " ", "  ", "e\u0301"])).map("".join), min_size=1))
def test_a_cleaned_table_holds_the_cut_texts(cells):
    file = io.StringIO()
    csv.writer(file).writerows([("a", "text", "b"), *(('x,"', cell, "y") for cell in cells)])
    expected = [with_cuts(text, filler_cuts(text)).strip() for text in texts("a.csv", file.getvalue())]
    result = cleaned("a.csv", file.getvalue())
    assert texts("a.csv", result) == list(filter(None, expected))
    assert [row[::2] for row in csv.reader(io.StringIO(result))][1:] == [['x,"', "y"]] * len(cells)


def test_json_lines_change_in_one_string():
    first, second = utterances("call.jsonl")
    assert first.comments == {"speaker": "agent", "start": "0.5", "tags": '["open"]'}
    assert second.text == "a flight um to Zürich"
    assert cleaned("call.jsonl") == re.sub("u[hm] ", "", sample("call.jsonl"))
    assert cleaned("a.jsonl", '{"text": "uh caf\\u00e9", "p": NaN}') == '{"text": "caf\\u00e9", "p": NaN}'


# Subtitles


def test_srt():
    assert turns("call.srt") == [
        ("MARY", "1", "4.5", "I need uh a flight um to Zürich on Friday."),
        (None, "5", "6", "uh"),
        (None, "5", "6", "Which class?"),
        (None, "7", "8", "hold music"),
    ]
    assert cleaned("call.srt") == re.sub("u[hm] |- uh\n", "", sample("call.srt"))


def test_vtt():
    assert turns("call.vtt") == [
        ("Ana", "1", "5", "We do uh R&D um in Zürich."),
        ("Ben", "4", "5", "Really?"),
        (None, "6", "8", "Yes."),
        (None, "6", "8", "Good."),
    ]
    emptied = "00:03.000 --> 00:04.000\n<v Ana>um</v>\n\n"
    assert cleaned("call.vtt") == sample("call.vtt").replace("uh ", "").replace(emptied, "")


def test_rolling_captions_are_read_once_and_cut_everywhere():
    [utterance] = utterances("rolling.vtt")
    assert utterance.text == "so uh today we bake bread"
    assert times(utterance) == [
        ("so", 0, 500),
        ("uh", 500, 1000),
        ("today", 1000, 2000),
        ("we", 2010, 3000),
        ("bake", 3000, 4000),
    ]
    assert cleaned("rolling.vtt") == sample("rolling.vtt").replace(" uh", "")


@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        (["No.", "No.", "No.\nNever."], ["No.", "No.", "No. Never."]),
        (["go<00:00:00.500><c> on</c>", "go on"], ["go on"]),
        (["one", "one\ntwo", "two\nthree"], ["one two three"]),
        (["Ask Dr.", "Lee...", "...or me.", "Well...", "Fine."], ["Ask Dr. Lee... ...or me.", "Well...", "Fine."]),
        (["[Music]", "hello"], ["[Music]", "hello"]),
        (["It was\n-5 and 2 < 3, AT&T said."], ["It was -5 and 2 < 3, AT&T said."]),
        (["-Ready? -Yes."], ["Ready?", "Yes."]),
        (["Dr. Lee: Sit.", "<b>Ana</b>: Why?"], ["Sit.", "Why?"]),
        (["It is so.", "Remember: run.", "Go."], ["It is so.", "Remember: run.", "Go."]),
        (["In\n1984", "and\n\nlater."], ["In 1984 and later."]),
        (['<font color="red">a\\Nb&nbsp;c</font> &#9834;'], ["a b c"]),
        (["<I>to</I> <unk> <c.red>and</c> <laughs><BR>back"], ["to <unk> and <laughs> back"]),
    ],
)
def test_cues_into_utterances(cues, expected):
    assert texts("a.srt", srt(*cues)) == expected


def test_captions_with_no_punctuation_are_bounded():
    assert texts("a.srt", srt("one", "two", step=3)) == ["one", "two"]
    assert [len(text.split()) for text in texts("a.srt", srt(*["word " * 10] * 25))] == [100, 100, 50]


def test_a_long_utterance_ends_with_a_sentence():
    found = texts("a.srt", srt("We", *["walked a long way. Then we"] * 30, "slept."))
    assert [text[-4:] for text in found] == ["way.", "way.", "way.", "ept."]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (["to Boston", "uh. Then home."], ["to Boston.", "Then home."]),
        (["<i>uh\nyes\num</i>"], ["<i>yes</i>"]),
        (["MARY: uh", "yes."], ["MARY:", "yes."]),
        (["MARY: uh\nyes."], ["MARY:\nyes."]),
        (["- uh yes &amp; no\n- um no"], ["- yes &amp; no\n- no"]),
    ],
)
def test_cuts_at_the_edges_of_cues(before, after):
    assert cleaned("a.srt", srt(*before)) == srt(*after)


def test_a_dash_stays_with_the_rest_of_its_line():
    assert cleaned("a.srt", srt("- Uh. Yes."), cuts=lambda text: [Cut(0, 4)]) == srt("- Yes.")


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.txt", "uh yes\n" * 9000), ("a.csv", "text\n" + "uh yes\n" * 9000), ("a.srt", srt(*["uh yes."] * 3000))],
    ids=["lines", "table", "subtitles"],
)
def test_writing_starts_before_all_is_read(name, content):
    seen = []

    def cutter(found):
        for utterance in found:
            seen.append(utterance)
            yield filler_cuts(utterance.text)

    assert "".join(islice(opened(name, content).rewritten(cutter), 5)).count("yes") >= 4
    assert len(seen) <= 6


def test_a_capital_lands_on_its_own_word():
    assert cleaned("a.srt", srt("Uh,\n<i>yes</i>."), cuts=lambda text: [Cut(0, 5, "Y")]) == srt("<i>Yes</i>.")


@given(
    st.lists(st.lists(st.sampled_from(["uh", "um", "go", "<i>uh</i>", "a&amp;b", "go\nuh"]), min_size=1), max_size=6)
)
def test_cleaned_subtitles_hold_the_cut_words(cues):
    content = srt(
        *(f"{' '.join(words)} n{index}" if index % 2 else " ".join(words) for index, words in enumerate(cues))
    )
    expected = [word for text in texts("a.srt", content) for word in text.split() if word not in ("uh", "um")]
    result = cleaned("a.srt", content)
    assert " ".join(texts("a.srt", result)).split() == expected
    assert result.count("<i>") == result.count("</i>")


# Formats that are written as lines


def test_whisper():
    assert turns("call.json") == [("SPEAKER_00", "0", "3", "I need uh 2 seats."), ("SPEAKER_01", "3", "4", "Thanks.")]
    expected = [("I", 0, 200), ("need", 200, 700), ("uh", 1000, 1500), ("seats.", 2000, 3000)]
    assert times(utterances("call.json")[0]) == expected
    assert cleaned("call.json") == "SPEAKER_00: I need 2 seats.\nSPEAKER_01: Thanks.\n"


@pytest.mark.parametrize(
    "content",
    [
        [{"start": 1, "end": 2.5, "text": " Hi.", "words": None, "avg_logprob": float("nan")}],
        {"transcription": [{"offsets": {"from": 1000, "to": 2500}, "text": " Hi."}]},
        {"text": " Hi.", "chunks": [{"timestamp": [1, 2.5], "text": " Hi."}]},
    ],
)
def test_the_kin_of_whisper(content):
    assert turns("a.json", json.dumps(content)) == [(None, "1", "2.5", "Hi.")]


def test_chat():
    child, mother = utterances("play.cha")
    assert child.text == "uh I want I need fr- fresh milk."
    assert child.comments == {"speaker": "CHI", "start": "1", "end": "4.2", "com": "points at the fridge"}
    assert (mother.number, mother.text) == (2, "because it is")
    assert times(mother) == [("because", 5000, 5400), ("it", 5400, 5500), ("is", 5500, 5900)]
    assert cleaned("play.cha") == "CHI: I want I need fr- fresh milk.\nMOT: because it is\n"


@pytest.mark.parametrize(
    ("tier", "expected"),
    [
        ("&-uh <I want> [//] I need &+fr fresh milk .", "F(uh) R(I want) I need R(fr-) fresh milk."),
        ("<<a b> [/] a &-um c> [///] d ?", "R(a b a) F(um) R(c) d?"),
        ("the [!] [/] the dog@c goed [: went] [*] 0to bed. [+ bch]", "R(the) the dog goed bed."),
        ("&-äh &+Zü Zürich 你好 。", "F(äh) R(Zü-) Zürich 你好 。"),
        ("Mom ‡ no:: [x 3] , xxx , ↫b-b↫ball (1.5) +/?", "Mom, no, ball?"),
        ('+" ⌈New_York⌉ °so° ↑ &*MOT:mhm hola@s:spa +//.', "New York so hola"),
        ("<so , well> [/-] xxx [/] no , &=coughs .", "R(so, well) no."),
    ],
)
def test_the_codes_of_chat(tier, expected):
    [utterance] = utterances("a.cha", f"*CHI:\t{tier}\n")
    cuts = [Cut(start, end, f"{kind[0]}({utterance.text[start:end]})") for start, end, kind in utterance.disfluencies]
    assert with_cuts(utterance.text, cuts) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-be", "utf-16-le"])
def test_textgrid(encoding):
    content = ("\ufeff" + sample("call.TextGrid")).encode(encoding)
    assert turns("a.TextGrid", content) == [
        ("Ana", "0", "1.5", "uh to Zürich"),
        ("Ben", "2", "2.5", "when"),
        ("Ana", "3", "4", 'the "early" one'),
    ]
    assert times(utterances("a.TextGrid", content)[0]) == [("uh", 0, 500), ("to", 500, 800), ("Zürich", 800, 1500)]


def test_tiers_can_be_named():
    assert texts("call.TextGrid", column="Ben, Ana - words") == ["uh to zürich", "when"]
    assert texts("call.eaf", column="english@A") == ["uh to Zurich"]
    with pytest.raises(UsageError, match="Its tiers are: A, Ben, english@A"):
        opened("call.eaf", column="C").utterances()


@pytest.mark.parametrize(("names", "speaker"), [(("words", "phones"), None), (("A", "B"), "A")])
def test_an_aligners_words_are_joined(names, speaker):
    words = [(0, 0.3, "we"), (0.3, 0.6, "all"), (0.6, 1, "left"), (1, 2, "sil"), (2, 2.5, "early")]
    phones = [(index / 10, (index + 1) / 10, "AH") for index in range(9)]
    content = textgrid(dict(zip(names, (words, phones), strict=True)))
    assert turns("a.TextGrid", content) == [(speaker, "0", "1", "we all left"), (speaker, "2", "2.5", "early")]


def test_elan():
    assert turns("call.eaf") == [
        ("Ana", "0", "1.5", "äh nach Zürich"),
        ("Ben", "1.5", "2.5", "wann & wie"),
        ("Ana", "2.5", "4", "am Freitag"),
    ]
    assert utterances("call.eaf")[0].comments["english"] == "uh to Zurich"


def test_speech_under_a_tier_of_references():
    content = sample("call.eaf").replace('"A"', '"ref@A"').replace("english@A", "tx@A")
    assert turns("a.eaf", content)[0] == ("Ana", "0", "1.5", "uh to Zurich")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"fine\ncaf\xe9\n", "a.txt:2: this is not UTF-8"),
        ("a.csv", "id,text\n1,yes, please\n", "a.csv:2: the header has 2"),
        ("a.csv", "id,text\n1,yes\nand more\n", "a.csv:3: the header has 2"),
        ("a.csv", 'id,text\n1,"yes\n2,no\n', "a.csv:2: this row cannot be read"),
        ("a.csv", "1,good morning\n2,good night\n", "a.csv:1: this row does not look like a header"),
        ("a.jsonl", '{"text": "a"}\n{"text": \n', "a.jsonl:2: this is not JSON"),
        ("a.jsonl", '{"text": "a"}\n{"txt": "b"}\n', "a.jsonl:2: this object has no 'text'"),
        ("a.jsonl", '{"text": "a"}\n{"text": ["b"]}\n', "a.jsonl:2: 'text' is not a string"),
        ("a.srt", srt("a", "b").replace("01,000 -->", "01,000 ->"), "a.srt:6: these times"),
        ("a.srt", srt("a") + "2\nlost\n", "a.srt:5: this text belongs to no cue"),
        ("a.srt", "just text\n", "a.srt:1: this text belongs to no cue"),
        ("a.vtt", "WEBVTT\n\n00:0x.000 --> 00:02.000\nhi\n", "a.vtt:3: these times"),
        ("a.json", '{"text": "a"}\n{"text": "b"}\n', "a.json:2: .* --from jsonl"),
        ("a.json", '{"results": []}', "not Whisper's JSON"),
        ("a.cha", "*CHI:\thi .\n*MOT hello .\n", "a.cha:2: a line of CHAT"),
        ("a.cha", "*CHI:\thi [/ there .\n", "a square bracket"),
        ("a.TextGrid", textgrid({"A": [(0, 1, "a b")]}) + '1\n2\n"lost"\n', "more tiers or intervals"),
        ("a.TextGrid", "ooBinaryFile\bTextGrid\0", "is binary"),
        ("a.eaf", sample("call.eaf")[:-200], "cannot be read"),
        ("a.eaf", sample("call.eaf").replace('"Ben"', '"A"'), "same name"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else None,
)
def test_bad_input_is_refused_and_not_skipped(name, content, message):
    with pytest.raises(DataError, match=message):
        utterances(name, content)


@pytest.mark.parametrize(("name", "remedy"), [("a.docx", "plain text"), ("a.XLSX", "CSV")])
def test_an_office_file_is_refused_with_the_format_to_save_it_in(name, remedy):
    with pytest.raises(UsageError, match=f"cannot be read. Save it as {remedy}"):
        utterances(name, b"PK\x03\x04\0\xff")
