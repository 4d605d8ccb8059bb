"""Opens and closes the player's open screen and the death screen to match the player's components.

The simulation decides what a player has open. These screens never open or close themselves: they send an
action, a system changes `Workspace` or `Dead`, and the screen stack is then made to match.
"""

from collections.abc import Callable

import esper

from components import Dead, Intent, Workspace
from game.screens.inventory.screen import InventoryScreen
from game.screens.menus.in_game.death import DeathMenu
from game.screens.ui.player_view import PlayerView
from game.screens.ui.screen import Screen, ScreenStack


class PlayerScreens:
    """Keeps at most one screen above `Playing`: the one that the player's components call for."""

    def __init__(
        self, stack: ScreenStack, view: PlayerView, pause: Callable[[], None], leave: Callable[[], None]
    ) -> None:
        self._stack = stack
        self._view = view
        self._pause = pause
        self._leave = leave
        self._open: Screen | None = None
        self._showing: object = None
        """What the open screen was made for."""

    @property
    def is_due(self) -> bool:
        """Whether a screen is waiting to open or close. The simulation must be active."""
        return self._wanted() != self._showing

    def sync(self, playing: Screen) -> bool:
        """Update the stack, and return whether a screen has just opened. The simulation must be active."""
        stack, view = self._stack, self._view
        workspace = esper.component_for_entity(view.player, Workspace)
        dead = esper.try_component(view.player, Dead)
        wanted = self._wanted()
        if wanted == self._showing or stack.top not in (playing, self._open):
            return False
        if self._open:
            stack.pop()
        if isinstance(self._open, DeathMenu):
            # A player respawns facing the horizon, however they fell.
            esper.component_for_entity(view.player, Intent).pitch = 0
        self._showing = wanted
        self._open = None
        if dead:
            self._open = DeathMenu(stack, view, dead, self._leave)
        elif workspace.screen:
            self._open = InventoryScreen(view, self._pause)
        if self._open:
            stack.push(self._open)
        return self._open is not None

    def _wanted(self) -> object:
        view = self._view
        if esper.has_component(view.player, Dead):
            return Dead
        workspace = esper.component_for_entity(view.player, Workspace)
        if workspace.screen:
            return workspace.screen, workspace.cell, workspace.entity, workspace.slot, view.art
        return None
