"""The order of systems."""

from dataclasses import dataclass, replace

from components import GameError
from systems import Phase, System


@dataclass(slots=True, frozen=True)
class ScheduleEntry:
    """A place in the schedule, named for the system that was first added there."""

    place: type[System]
    system: type[System] | None
    """What runs there now. None if it has been removed, so that others can still be placed beside it."""
    phase: Phase
    every: int = 1
    mod: str = ""
    first_mod: str = ""
    """The mod that added `place`, if another has since replaced it."""


def checked_system(system: type[System]) -> type[System]:
    if not (isinstance(system, type) and issubclass(system, System)):
        raise TypeError(f"a system is a subclass of System, named with no brackets or quotes, not {system!r}")
    return system


def insert(
    entries: list[ScheduleEntry],
    new: ScheduleEntry,
    phase: Phase | None,
    before: type[System] | None,
    after: type[System] | None,
) -> None:
    """Add a system next to another, whose phase it takes, or else at the end of its phase."""
    name = new.place.__name__
    if any(new.place in (entry.place, entry.system) for entry in entries):
        raise GameError(f"{name} has already been added")
    if before and after and _index(entries, after) >= _index(entries, before):
        raise GameError(f"{name} cannot run after {after.__name__} and before {before.__name__}")
    if anchor := after or before:
        index = _index(entries, anchor)
        if phase not in (None, entries[index].phase):
            raise GameError(f"{name} is in the {phase} phase, but {anchor.__name__} is not")
        new = replace(new, phase=entries[index].phase)
    if new.phase is Phase.PRESENT and new.every != 1:
        raise GameError(f"{name} is in the present phase, which runs on every frame")
    if anchor:
        entries.insert(index + bool(after), new)
    else:
        entries.append(new)
        entries.sort(key=lambda entry: list(Phase).index(entry.phase))


def substitute(entries: list[ScheduleEntry], old: type[System], new: type[System] | None, mod: str) -> None:
    index = _index(entries, old)
    was = entries[index]
    entries[index] = replace(
        was, system=new, mod=mod, first_mod=was.mod if was.system is was.place else was.first_mod
    )


def _index(entries: list[ScheduleEntry], system: type[System]) -> int:
    checked_system(system)
    for index, entry in enumerate(entries):
        if system in (entry.place, entry.system):
            return index
    raise GameError(f"{system.__name__} is not among the systems that have been added")
