"""Registers the spaCy component. spaCy imports this for every pipeline, so the rest loads only when it is added."""

from typing import Any

from spacy.language import Language


def make_component(nlp: Language, name: str, rules: str | dict[str, Any] | list[Any], retrained: bool) -> Any:
    from .api.spacy_component import Component

    return Component(nlp, name, rules if isinstance(rules, list) else [rules], retrained)


# It does not claim token.dep: that is how parsers are told from other components.
Language.factory(
    "treetransform",
    default_config={"rules": "speech/universal", "retrained": False},
    assigns=["doc._.fluent", "token._.removed"],
    func=make_component,
)
