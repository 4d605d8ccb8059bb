"""Run conditions for the systems that wait for a player to do something.

Each is asked on every tick, so it is a plain loop: `any` with a generator would take twice as long.
"""

import esper

from components import Intent, Player, Workspace
from systems.core.system import System


def is_any_action_queued(system: System) -> bool:
    """Whether some player's `Intent` has a one-shot action."""
    for _, (_, intent) in esper.get_components(Player, Intent):  # noqa: SIM110
        if intent.actions:
            return True
    return False


def is_any_screen_open(system: System) -> bool:
    """Whether some `Workspace` has a screen open."""
    for _, workspace in esper.get_component(Workspace):  # noqa: SIM110
        if workspace.screen:
            return True
    return False
