"""The hook for a dialogue system: rules around any parser, one utterance at a time."""

import treetransform as tt


def my_parser(text):
    """Put your own parser here. This toy hangs every word on the second one."""
    sentences = list(tt.read(text))
    for sentence in sentences:
        print("the parser sees:", *sentence.forms())
        root = sentence[:2][-1]
        for word in sentence:
            word.parent = None if word is root else root
            word.deprel = "root" if word is root else "dep"
    return "".join(sentence.to_conllu() for sentence in sentences)


parse = tt.load_rules("speech/english", "english/questions").wrap(my_parser, fallback=True)
print(parse("um I I need to extend my stay can I rebook my flight"))
