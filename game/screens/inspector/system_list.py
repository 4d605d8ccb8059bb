"""The running systems as the inspector lists them, and which of them the game cannot do without."""

import sys
from typing import NamedTuple

import systems
from components import Phrase
from game.engine.simulation import Simulation
from game.scheduling.order import ScheduleEntry
from game.screens.inspector.sections import first_paragraph
from systems import System

_CONTROLS = Phrase("It stays on: without it you could not see or steer.")
_LAND = Phrase("It stays on: without it the land would not load whole.")
_SCREENS = Phrase("It stays on: without it you could be stuck, or lose your items.")
_SHARING = Phrase("It stays on: the game needs it to share or record this world.")
ESSENTIAL: dict[type[System], str] = {
    systems.InputSystem: _CONTROLS,
    systems.PointerSystem: _CONTROLS,
    systems.LookSystem: _CONTROLS,
    systems.CameraSystem: _CONTROLS,
    systems.OverheadSystem: _CONTROLS,
    systems.MeshingSystem: _CONTROLS,
    systems.RenderSystem: _CONTROLS,
    systems.StreamingSystem: _LAND,
    systems.PopulatingSystem: _LAND,
    systems.LightingSystem: _LAND,
    systems.InventorySystem: _SCREENS,
    systems.LifeSystem: _SCREENS,
}
"""By place, so that a mod's replacement stays on too, with the reason."""


class SystemInfo(NamedTuple):
    entry: ScheduleEntry
    name: str
    purpose: str
    """From the docstring of a built-in system's module, which says what it is for."""
    summary: str
    """From its own docstring, which says what it reads and writes."""
    milliseconds: float
    """Its cost for each tick, or for each frame."""
    why_essential: str

    def matches(self, search: str) -> bool:
        text = f"{self.name} {self.entry.mod} {self.purpose} {self.summary}".casefold()
        return all(word in text for word in search.casefold().split())


def short_name(system: type) -> str:
    return system.__name__.removesuffix("System") or system.__name__


def list_systems(simulation: Simulation) -> list[SystemInfo]:
    """In the order that they run."""
    first, last = simulation.first_and_last_systems
    reasons = ESSENTIAL | {entry.place: _SHARING for entry in (*first, *last)}
    listed = []
    for each in simulation.schedule.running:
        entry, kind = each.entry, type(each.system)
        # A mod's module may hold all its systems, and so may not be about this one.
        has_own_module = kind.__module__.startswith(("systems.", "game.network."))
        purpose = first_paragraph(sys.modules.get(kind.__module__)) if has_own_module else ""
        cost = each.milliseconds / entry.every
        why = reasons.get(entry.place, "")
        listed.append(SystemInfo(entry, short_name(kind), purpose, first_paragraph(kind), cost, why))
    return listed
