"""An utterance gives one tree, and its sentences are parsed apart."""

import pytest
from helpers import arcs, chain_parser, column, forms, rules, ud_errors

import treetransform as tt
from treetransform.transcripts.utterance import Disfluency, TimedWord


def sentences_of(utterance):
    return [sentence.meta("text") for sentence in tt.read(rules().wrap(chain_parser, sentences=True)(utterance))]


@pytest.mark.parametrize(
    "parts",
    [
        ["We left.", "Did you?", "No!", "I stayed."],
        ['She said "We left."', "Then she left."],
        ["She left.", '"Why?"', "Nobody knows (or says.)", "Élise does."],
        ["हम गए।", "वे आए।"],
        ["Mr. Lee met J. Kim in the U.S. Army on 3. Mai"],
        ["we left. then it rained"],
        ["We left... Then it rained"],
        ["We left. [laughter]"],
        ["We left.", "[laughter] Then it rained."],
        ["? Why"],
    ],
)
def test_sentences_end_at_sure_marks(parts):
    assert sentences_of(" ".join(parts)) == parts


def test_the_sentences_are_parsed_apart_and_joined():
    seen = []
    parsed = rules().wrap(lambda text: seen.extend(forms(text)) or chain_parser(text))(["We left. It rained.", "Yes."])
    assert seen == ["We left .", "It rained .", "Yes ."]
    assert arcs(parsed) == ["0:root 1:dep 2:dep 1:parataxis 4:dep 5:dep", "0:root 1:dep"]
    assert [sentence.comments for sentence in tt.read(parsed)] == [
        ["# sent_id = 1", "# text = We left. It rained."],
        ["# sent_id = 2", "# text = Yes."],
    ]


def test_the_join_follows_the_scheme():
    assert column(rules(labels={"parataxis": "Coord"}).wrap(chain_parser)("Go. Run."), 7)[2] == "Coord"
    assert column(rules(several_roots=True).wrap(chain_parser)("Go. Run."), 6) == ["0", "1", "0", "3"]


def test_sentences_left_apart_have_names_of_their_own_and_the_comments_of_their_utterance():
    parsed = rules().wrap(chain_parser, sentences=True)(tt.Utterance(7, "We left. Go.", {"speaker": "A"}))
    assert [sentence.comments for sentence in tt.read(parsed)] == [
        ["# sent_id = 7-1", "# speaker = A", "# text = We left."],
        ["# sent_id = 7-2", "# speaker = A", "# text = Go."],
    ]
    assert ud_errors(parsed.replace("\t_\t_\t_\t_\t", "\t_\tX\t_\t_\t")) == ""


def test_times_and_the_transcribers_marks_go_into_misc_and_guide_the_rules():
    times, retraced = [TimedWord(6, 9, 100, 300), TimedWord(10, 14, 300, 650)], [Disfluency(0, 5, "Retraced")]
    utterance = tt.Utterance(1, "a dog the cat.", times=times, disfluencies=retraced)
    speech = tt.load_rules("speech/universal")
    assert speech.clean(utterance).text == "the cat."
    parsed = speech.wrap(chain_parser, mark=True)(utterance)
    assert column(parsed, 7) == ["reparandum", "reparandum", "root", "dep", "dep"]
    assert column(parsed, 9) == [
        *["Disfluent=Retraced|Removed=marked-retracings"] * 2,
        "AlignBegin=100|AlignEnd=300",
        "AlignBegin=300|AlignEnd=650|SpaceAfter=No",
        "_",
    ]


def test_a_self_correction_comes_back_on_its_correction():
    def parser(text):
        [sentence] = tt.read(text)
        if sentence.forms() != ["fly", "to", "Denver"]:
            return chain_parser(text)
        for word, (head, label) in zip(sentence, [(0, "root"), (3, "case"), (1, "obl")], strict=True):
            word.head, word.deprel = head, label
        return sentence.to_conllu()

    assert arcs(tt.load_rules("speech/english").wrap(parser)("fly to Boston, I mean, to Denver")) == [
        "0:root 3:case 9:reparandum 9:punct 9:discourse 9:discourse 9:punct 9:case 1:obl"
    ]
