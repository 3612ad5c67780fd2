"""Jelínek (2014): two Czech sentences with one structure become the same sentence, and come back."""

import treetransform as tt

PERSON = "Animacy=Anim|Case=Ins|Gender=Masc|NameType={}|Number=Sing"


def sentence(number, given, lemma, surname, other, city):
    words = [
        (number, number.lower(), "NUM", "Case=Nom"),
        ("lidí", "člověk", "NOUN", "Case=Gen"),
        ("jelo", "jet", "VERB", "VerbForm=Part"),
        ("s", "s", "ADP", "Case=Ins"),
        (given, lemma, "PROPN", PERSON.format("Giv")),
        (surname, "_", "PROPN", PERSON.format("Sur")),
        ("za", "za", "ADP", "Case=Ins"),
        (other, "_", "PROPN", PERSON.format("Sur")),
        ("do", "do", "ADP", "Case=Gen"),
        (city, "_", "PROPN", "Case=Gen|Gender=Fem|NameType=Geo|Number=Sing"),
    ]
    lines = ("{}\t{}\t{}\t{}\t_\t{}\t_\t_\t_\t_\n".format(number, *word) for number, word in enumerate(words, 1))
    return "".join(lines) + "\n"


text = sentence("Pět", "Klementem", "Klement", "Gottwaldem", "Stalinem", "Moskvy")
text += sentence("Sedm", "Václavem", "Václav", "Havlem", "Walesou", "Varšavy")
simplified, log = tt.load_rules("czech/simplify").apply(text)
for before, after in zip(tt.read(text), tt.read(simplified), strict=True):
    print(*before.forms(), "->", *after.forms())
print("restored exactly:", tt.restore(simplified, log) == text)
