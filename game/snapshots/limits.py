"""Limits on the numbers that decide how long a system's loop runs. Data past one would hang the game."""

from collections.abc import Mapping
from typing import Any

from components import Body
from components.chunk import WrittenBox
from components.events.builtin import ColumnEdited, RegionChanged
from components.events.circuits import CircuitWritten
from components.players.survival import Hunger
from components.voxels.grid import HEIGHT, SIZE

MAX_BODY_BLOCKS = 64
MAX_BOX_COLUMNS = 100_000
_LARGEST: dict[type, dict[str, float]] = {
    Body: dict.fromkeys(("width", "height", "standing_height", "step_height"), MAX_BODY_BLOCKS),
    Hunger: {"exhaustion": 10_000},
}
_BOXES = frozenset({ColumnEdited, RegionChanged, CircuitWritten, WrittenBox})


def check_limits(kind: type, fields: Mapping[str, Any]) -> None:
    """Raises `ValueError` if any of some fields of a class is past its limit."""
    for name, largest in _LARGEST.get(kind, {}).items():
        if abs(fields.get(name, 0)) > largest:
            raise ValueError(f"{kind.__name__}.{name} is over {largest:,}")
    if kind in _BOXES:
        width, height, depth = (
            abs(high - low) for low, high in zip(fields["low"], fields["high"], strict=True)
        )
        if not (height <= 2 * HEIGHT and (width // SIZE + 1) * (depth // SIZE + 1) <= MAX_BOX_COLUMNS):
            raise ValueError(f"a {kind.__name__} is larger than any write")
