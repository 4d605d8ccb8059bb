"""A gamepad in a world, where what the sticks do depends on the view and on the player's body."""

from collections.abc import Callable

import esper

from components import Body, Riding
from game.screens.gamepad.device import RIGHT_STICK_PUSHES
from game.screens.gamepad.isometric_pointer import START_BLOCKS, steered
from game.screens.gamepad.sticks import Tilt
from game.screens.play.scene import Scene
from game.screens.window.controls import Controls
from game.settings.keys import ISOMETRIC, VIEW, actions_of
from game.settings.values import Settings
from systems.shared.physics.locomotion import WADING_DEPTH


class GamepadPlay:
    """Feeds `controls`. `act` is offered a press's actions first, and gives True if it carried them out.

    In the isometric view the right stick steers the pointer. With the button for third person held,
    which has no use of its own there, the stick turns and zooms the view.
    """

    def __init__(
        self, settings: Settings, scene: Scene, controls: Controls, act: Callable[[set[str]], bool]
    ) -> None:
        self._settings = settings
        self._scene = scene
        self._controls = controls
        self._act = act

    def press(self, button: str) -> None:
        actions = actions_of(self._settings.buttons, button)
        if ISOMETRIC in actions:
            self._controls.pointing = 0.0, -START_BLOCKS / self._scene.blocks_to_top
        if button in RIGHT_STICK_PUSHES:
            if self._moves_the_view():
                self._act({f"look_{RIGHT_STICK_PUSHES[button]}"})
        elif (self._scene.isometric and VIEW in actions) or not self._act(actions):
            self._controls.gamepad.press(button)

    def move_sticks(self, left: Tilt, right: Tilt, dt: float, on_gamepad: bool) -> None:
        """Unless `on_gamepad`, the pointer is left to the mouse."""
        controls, scene = self._controls, self._scene
        controls.gamepad.follow_body(self._sneak_descends())
        controls.gamepad.move_sticks(left, right, dt, any_way_is_forward=scene.isometric)
        if scene.isometric and on_gamepad and not self._moves_the_view():
            seconds = dt * self._settings.gamepad_sensitivity / 100
            controls.pointing = steered(
                controls.pointing, controls.gamepad.look, scene.blocks_to_top, seconds
            )

    def _moves_the_view(self) -> bool:
        return self._scene.isometric and VIEW in self._controls.gamepad.held()

    def _sneak_descends(self) -> bool:
        with self._scene.simulation.active():
            body = esper.component_for_entity(self._scene.viewer, Body)
            riding = esper.has_component(self._scene.viewer, Riding)
        return riding or body.flying or body.submerged > WADING_DEPTH
