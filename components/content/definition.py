"""The base class of content definitions, and the number and string types that validate their fields."""

import re
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct, ValidationError, convert, structs

from components.errors import ContentError, unknown

Share = Annotated[float, Meta(ge=0, le=1)]
Amount = Annotated[float, Meta(ge=0, le=1e6)]
Positive = Annotated[float, Meta(gt=0, le=1e6)]
Color = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]
Word = Annotated[str, Meta(pattern="^[a-z0-9_]+$")]
D = TypeVar("D", bound="Definition")


class Definition(Struct, frozen=True, forbid_unknown_fields=True):
    """An entry in a content file. A misspelt field is an error."""


def checked(fields: object, kind: Any) -> Any:
    """Validate parsed TOML and convert it to the type `kind`. A `ContentError` names any wrong field."""
    try:
        return convert(fields, kind)
    except ValidationError as error:
        misspelt = re.fullmatch(r"Object contains unknown field `([^`]*)`", str(error))
        if misspelt:
            raise unknown("field", misspelt[1], kind.__struct_fields__) from None
        raise ContentError(error) from None


def changed(definition: D, fields: dict[str, Any]) -> D:
    """A validated copy of a definition, with some fields replaced."""
    values = structs.asdict(definition)
    # A new colour replaces the old texture, except in a fluid, whose colour is the tint seen from inside.
    if "color" in fields and not getattr(definition, "fluid", False):
        values["texture"] = None
    copy: D = checked(values | fields, type(definition))
    return copy
