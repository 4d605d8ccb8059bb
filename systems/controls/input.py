"""From this machine's keyboard, mouse and gamepad to a player's intent."""

from dataclasses import replace
from enum import StrEnum

import esper
from pyglm import glm

from components import Body, Camera, Intent, OpenInventory, Player, Position, Slot, Throw, View
from components.entities.intent import KeyPress, MarkCorner, PickBlock
from components.players.inventory import HOTBAR_SLOTS
from components.players.player import LocalControl
from components.players.survival import ToggleHints
from systems.core.devices import Devices, Sticks
from systems.core.system import System
from systems.core.world import World
from systems.shared.physics.aabb import body_box, overlap, shifted, solids_in
from systems.shared.physics.locomotion import walk_direction


class Control(StrEnum):
    """What a key or button can be bound to while playing."""

    FORWARD = "forward"
    BACK = "back"
    LEFT = "left"
    RIGHT = "right"
    JUMP = "jump"
    SPRINT = "sprint"
    SNEAK = "sneak"
    ATTACK = "attack"
    USE = "use"
    PICK = "pick"
    DROP = "drop"
    INVENTORY = "inventory"
    HINTS = "hints"
    FIRST_CORNER = "first_corner"
    SECOND_CORNER = "second_corner"
    LOOK_LEFT = "look_left"
    LOOK_RIGHT = "look_right"
    LOOK_UP = "look_up"
    LOOK_DOWN = "look_down"


SLOT_CONTROLS = tuple(f"slot_{number}" for number in range(1, HOTBAR_SLOTS + 1))
DROP_ONE, DROP_STACK = "drop_one", "drop_stack"
"""Presses that say how much to drop. With `Control.DROP`, the sprint key decides."""
KEY_TURN_SPEED = 120.0
"""Degrees a second."""
STEP_AHEAD = 0.4


class InputSystem(System):
    """Reads `Devices`. Writes the `Intent` of the entity with `LocalControl`."""

    def __init__(self, devices: Devices) -> None:
        self.devices = devices

    def process(self, dt: float) -> None:
        for entity, (intent, position, body, _) in esper.get_components(Intent, Position, Body, LocalControl):
            pressed = self.devices.take_presses()
            # A tap that began and ended between two ticks still lasts for this one.
            down = {*self.devices.held(), *pressed}
            strafe, forward = self.devices.walk() if isinstance(self.devices, Sticks) else (0, 0)
            # A key outweighs the stick.
            intent.forward = (Control.FORWARD in down) - (Control.BACK in down) or forward
            intent.strafe = (Control.RIGHT in down) - (Control.LEFT in down) or strafe
            intent.sprint = Control.SPRINT in down
            intent.sneak = Control.SNEAK in down
            intent.jump = Control.JUMP in down or self._jumps_a_step(entity, position.value, body, intent)
            intent.attack = Control.ATTACK in down
            intent.use = Control.USE in down
            intent.held = {control for control in down if ":" in control}
            intent.actions.extend(KeyPress(control) for control in pressed if ":" in control)
            one_shots: dict[str, object] = (
                {
                    Control.PICK: PickBlock(),
                    Control.DROP: Throw(Slot("pack", intent.slot), whole=Control.SPRINT in down),
                    DROP_ONE: Throw(Slot("pack", intent.slot)),
                    DROP_STACK: Throw(Slot("pack", intent.slot), whole=True),
                    Control.INVENTORY: OpenInventory(),
                    Control.HINTS: ToggleHints(),
                    Control.FIRST_CORNER: MarkCorner(),
                    Control.SECOND_CORNER: MarkCorner(second=True),
                }
                if pressed
                else {}
            )
            intent.actions.extend(one_shots[control] for control in pressed if control in one_shots)
            chosen = [SLOT_CONTROLS.index(control) for control in pressed if control in SLOT_CONTROLS]
            intent.slot = (
                (chosen[-1] if chosen else intent.slot) + self.devices.take_scroll()
            ) % HOTBAR_SLOTS
            _turn(intent, *self.devices.take_turn())

    def _jumps_a_step(self, entity: int, feet: glm.dvec3, body: Body, intent: Intent) -> bool:
        chosen = player.auto_jump if (player := esper.try_component(entity, Player)) else None
        if not (self.devices.jumps_steps() if chosen is None else chosen):
            return False
        # From above, the keys lead across the screen, whichever way the body faces.
        if (camera := esper.try_component(entity, Camera)) and camera.view is View.ISOMETRIC:
            intent = replace(intent, yaw=camera.yaw)
        return _at_a_step(self.world, feet, body, intent)


class LookSystem(System):
    """Reads `Devices`. Turns the local `Intent` on every frame, so that looking never waits for a tick."""

    def __init__(self, devices: Devices) -> None:
        self.devices = devices

    def process(self, dt: float) -> None:
        for entity, (intent, _) in esper.get_components(Intent, LocalControl):
            if (camera := esper.try_component(entity, Camera)) and camera.view is View.ISOMETRIC:
                continue
            held = self.devices.held()
            right, up = self.devices.take_turn()
            right += ((Control.LOOK_RIGHT in held) - (Control.LOOK_LEFT in held)) * KEY_TURN_SPEED * dt
            up += ((Control.LOOK_UP in held) - (Control.LOOK_DOWN in held)) * KEY_TURN_SPEED * dt
            if isinstance(self.devices, Sticks):
                rate_right, rate_up = self.devices.turn_rate()
                right += rate_right * dt
                up += rate_up * dt
            _turn(intent, right, up)


def _at_a_step(world: World, feet: glm.dvec3, body: Body, intent: Intent) -> bool:
    """Whether a body is about to walk into something too high to step on, that a jump would clear."""
    if not body.on_ground or intent.sneak or not (intent.forward or intent.strafe):
        return False
    x, z = (part * STEP_AHEAD for part in walk_direction(intent))

    def blocked(rise: float) -> bool:
        box = shifted(body_box(feet, body), x, rise, z)
        return any(overlap(box, solid) for solid in solids_in(world.blocks, box) or ())

    return blocked(0) and blocked(body.step_height) and not blocked(world.rules.jump_height - 0.1)


def _turn(intent: Intent, right: float, up: float) -> None:
    intent.yaw = (intent.yaw + right) % 360
    intent.pitch = max(-90.0, min(90.0, intent.pitch + up))
