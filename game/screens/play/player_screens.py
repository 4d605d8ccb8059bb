"""Keeping the stack of screens in step with what the simulation says that a player has open."""

from collections.abc import Callable

import esper

from components import Dead, Intent, Workspace
from game.screens.inventory.screen import InventoryScreen
from game.screens.menus.death import DeathMenu
from game.screens.menus.sign import SignMenu
from game.screens.play.scene import Scene
from game.screens.shell import Shell
from game.screens.ui.item_art import ItemArt
from game.screens.ui.screen import Screen


class PlayerScreens:
    """A screen never opens or closes itself. It sends an action, and follows `Workspace` and `Dead`."""

    def __init__(
        self, shell: Shell, scene: Scene, pause: Callable[[], None], leave: Callable[[], None]
    ) -> None:
        self._shell, self._scene, self._pause, self._leave = shell, scene, pause, leave
        self._open: Screen | None = None
        self._showing: object = ("", None)

    def follow(self, playing: Screen, art: ItemArt) -> bool:
        """Says whether a screen has just opened. The simulation must be active."""
        stack, player, world = self._shell.stack, self._scene.viewer, self._scene.simulation.world
        workspace, dead = esper.component_for_entity(player, Workspace), esper.try_component(player, Dead)
        wanted = ("dead", None) if dead else (workspace.screen, workspace.cell)
        if wanted == self._showing or stack.top not in (playing, self._open):
            return False
        if self._open:
            stack.pop()
        intent = esper.component_for_entity(player, Intent)
        if isinstance(self._open, DeathMenu):
            intent.pitch = 0  # They wake facing the horizon, however they fell.
        self._showing, self._open, send = wanted, None, intent.actions.append
        if dead:
            self._open = DeathMenu(self._shell, dead, world, send, self._leave)
        elif workspace.screen == "sign" and workspace.cell:
            self._open = SignMenu(stack, str(world.blocks.data(*workspace.cell).values.get("text", "")), send)
        elif workspace.screen:
            self._open = InventoryScreen(self._shell, self._scene, art, self._pause)
        if self._open:
            stack.push(self._open)
        return self._open is not None
