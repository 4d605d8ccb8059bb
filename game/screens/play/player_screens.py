"""Opens and closes the inventory, sign and death screens to match the player's components.

The simulation decides what a player has open. These screens never open or close themselves: they send an
action, a system changes `Workspace` or `Dead`, and the screen stack is then made to match.
"""

from collections.abc import Callable

import esper

from components import Dead, Intent, Workspace
from game.screens.inventory.screen import InventoryScreen
from game.screens.menus.in_game.death import DeathMenu
from game.screens.menus.in_game.sign import SignMenu
from game.screens.play.scene import Scene
from game.screens.shell import Shell
from game.screens.ui.item_art import ItemArt
from game.screens.ui.screen import Screen


class PlayerScreens:
    """Keeps at most one screen above `Playing`: the one that the player's components call for."""

    def __init__(
        self, shell: Shell, scene: Scene, pause: Callable[[], None], leave: Callable[[], None]
    ) -> None:
        self._shell = shell
        self._scene = scene
        self._pause = pause
        self._leave = leave
        self._open: Screen | None = None
        self._showing: object = ("", None)
        """The kind of screen that is open, and the cell of its block."""

    def sync(self, playing: Screen, art: ItemArt) -> bool:
        """Update the stack, and return whether a screen has just opened. The simulation must be active."""
        stack = self._shell.stack
        player = self._scene.viewer
        workspace = esper.component_for_entity(player, Workspace)
        dead = esper.try_component(player, Dead)
        wanted = ("dead", None) if dead else (workspace.screen, workspace.cell)
        if wanted == self._showing or stack.top not in (playing, self._open):
            return False
        if self._open:
            stack.pop()
        intent = esper.component_for_entity(player, Intent)
        if isinstance(self._open, DeathMenu):
            intent.pitch = 0  # A player respawns facing the horizon, however they fell.
        self._showing = wanted
        self._open = self._screen_for(workspace, dead, art, intent.actions.append)
        if self._open:
            stack.push(self._open)
        return self._open is not None

    def _screen_for(
        self, workspace: Workspace, dead: Dead | None, art: ItemArt, send: Callable[[object], None]
    ) -> Screen | None:
        world = self._scene.simulation.world
        if dead:
            return DeathMenu(self._shell, dead, world, send, self._leave)
        if workspace.screen == "sign" and workspace.cell:
            text = str(world.blocks.data(*workspace.cell).values.get("text", ""))
            return SignMenu(self._shell.stack, text, send)
        if workspace.screen:
            return InventoryScreen(self._shell, self._scene, art, self._pause)
        return None
