"""What every entry of a content file has in common: checked fields."""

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
    """`fields` as a value of `kind`, or an error that names the wrong one."""
    try:
        return convert(fields, kind)
    except ValidationError as error:
        misspelt = re.fullmatch(r"Object contains unknown field `([^`]*)`", str(error))
        raise (
            unknown("field", misspelt[1], kind.__struct_fields__) if misspelt else ContentError(error)
        ) from None


def changed(definition: D, fields: dict[str, Any]) -> D:
    """A copy with some fields changed. A new colour replaces the texture."""
    repainted = {"texture": None} if "color" in fields and not getattr(definition, "fluid", False) else {}
    copy: D = checked(structs.asdict(definition) | repainted | fields, type(definition))
    return copy
