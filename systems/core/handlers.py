"""The functions that mods have attached to events, hooks and timers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from components.events.queues import Subject


@dataclass(slots=True, frozen=True)
class Handler:
    """`call(world, event)`, for every event of a type or only those about a `subject`."""

    call: Callable[[Any, Any], object]
    subject: Subject | None = None


@dataclass(slots=True)
class Handlers:
    """In load order, by the type of event or hook."""

    by_type: dict[type, Sequence[Handler]] = field(default_factory=dict)
    timers: dict[str, Handler] = field(default_factory=dict)

    def run(self, world: Any, event: object) -> None:
        """A hook that has been cancelled goes no further."""
        for handler in self.by_type.get(type(event), ()):
            wanted = handler.subject is None or handler.subject.fits(event, world.content)
            if wanted and not getattr(event, "cancelled", False):
                handler.call(world, event)

    def subjects(self, kind: type) -> list[Subject]:
        """What the handlers of a type have asked for by name."""
        return [handler.subject for handler in self.by_type.get(kind, ()) if handler.subject]
