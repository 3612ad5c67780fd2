"""Types by which a field of a rule declares what it is. Checking, saving, digests and the schema follow from them."""

from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, get_args

from msgspec import Meta, Struct, structs


class Kind(Enum):
    PATTERN = auto()
    TABLE = auto()  # saved as a file of its own, with a row on each line
    ARPA = auto()  # a language model, saved likewise
    FILE = auto()  # a path, relative to the rule file
    RULES = auto()


PatternSpec = Annotated[dict[str, Any], Kind.PATTERN, Meta(extra_json_schema={"$ref": "#/$defs/Pattern"})]
Table = Annotated[list[str | list[str]], Kind.TABLE]  # A row is a list of cells, or one line with tabs between them.
ModelTable = Annotated[list[str], Kind.TABLE]
Weights = bytes  # a network's, saved as a file of its own with this suffix
WEIGHTS_SUFFIX = ".safetensors"
ArpaLines = Annotated[list[str], Kind.ARPA]
ModelFile = Annotated[str, Kind.FILE]
RuleSpecs = Annotated[list[Any], Kind.RULES, Meta(extra_json_schema={"items": {"$ref": "#/$defs/Rule"}})]
StepSpecs = Annotated[list[Any], Meta(extra_json_schema={"items": {"$ref": "#/$defs/Step"}})]


@cache
def fields_of(struct: type[Struct], kind: Kind) -> list[str]:
    return [field.name for field in structs.fields(struct) if _declares(field.type, kind)]


def _declares(annotation: Any, kind: Kind) -> bool:
    return annotation is kind or any(_declares(part, kind) for part in get_args(annotation))
