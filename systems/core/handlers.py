"""The functions that mods have attached to events, hooks and timers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(slots=True, frozen=True)
class Handler:
    """`call(world, event)`, for every event of a type or only those about one block or item."""

    call: Callable[[Any, Any], object]
    block: str | None = None
    item: str | None = None

    def wants(self, event: Any) -> bool:
        if self.block:
            return str(event.block).partition("[")[0] == self.block
        return not self.item or event.item == self.item


@dataclass(slots=True)
class Handlers:
    """In load order, by the type of event or hook."""

    by_type: dict[type, Sequence[Handler]] = field(default_factory=dict)
    timers: dict[str, Handler] = field(default_factory=dict)

    def run(self, world: object, event: object) -> None:
        """A hook that has been cancelled goes no further."""
        for handler in self.by_type.get(type(event), ()):
            if handler.wants(event) and not getattr(event, "cancelled", False):
                handler.call(world, event)

    def hears(self, event: object) -> bool:
        """Whether a handler asked for this event's block or item by name."""
        return any((h.block or h.item) and h.wants(event) for h in self.by_type.get(type(event), ()))

    def blocks_for(self, kind: type) -> set[str]:
        return {handler.block for handler in self.by_type.get(kind, ()) if handler.block}
