"""Keeping private text out of a recording.

A warning, or a reply to one person, could hold a path, an address or a join code. So it loses its text, both
as a recorded event and where it is still waiting in a queue of a snapshot.
"""

from dataclasses import replace
from typing import Any

from components import Chatted, Notice
from game.engine.simulation import Simulation
from game.snapshots.snapshot import Snapshot, take


def without_private_text(event: Any) -> object:
    return replace(event, text="") if _is_private(event) else event


def take_to_share(simulation: Simulation) -> Snapshot:
    """A snapshot to write, or to compare with one that was written. It is not for restoring."""
    snapshot = take(simulation, with_file=False)
    for event in filter(_is_private, snapshot.mementos.instances_of(Chatted, Notice)):
        snapshot.mementos.fields_of(event)["text"] = ""
    return snapshot


def _is_private(event: object) -> bool:
    return isinstance(event, Chatted | Notice) and (event.warning or event.to is not None)
