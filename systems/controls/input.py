"""From this machine's keyboard, mouse and gamepad to a player's intent."""

from collections.abc import Collection
from dataclasses import replace
from enum import StrEnum

import esper
from pyglm import glm

from components import Body, Camera, Intent, OpenInventory, Player, Position, Slot, Throw, View
from components.entities.intent import KeyPress, MarkCorner, PickBlock
from components.players.inventory import HOTBAR_SLOTS
from components.players.player import LocalControl
from components.players.survival import ToggleHints
from components.players.workspace import SwapHands
from components.transient import transient
from systems.core.devices import Devices, SprintSetting, Sticks
from systems.core.run_conditions import any_with, run_if
from systems.core.system import System
from systems.core.world import World
from systems.shared.double_tap import DoubleTap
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
    SWAP_HANDS = "swap_hands"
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
"""Controls that always drop one item or the whole stack. With `Control.DROP`, the sprint key decides."""
KEY_TURN_DEGREES_PER_SECOND = 120.0
"""How fast the look keys turn the view."""
AUTO_JUMP_LOOKAHEAD_BLOCKS = 0.4


@transient()
@run_if(any_with(LocalControl))
class InputSystem(System):
    """Reads `Devices`. Writes the `Intent` of the entity with `LocalControl`."""

    def __init__(self, devices: Devices) -> None:
        self.devices = devices
        self.sprint_setting = devices if isinstance(devices, SprintSetting) else None
        self.double_tap = DoubleTap()

    def process(self, dt: float) -> None:
        for entity, (intent, position, body, _) in esper.get_components(Intent, Position, Body, LocalControl):
            pressed = self.devices.take_presses()
            # A tap that began and ended between two ticks still counts as held for this tick.
            down = {*self.devices.held(), *pressed}
            strafe, forward = self.devices.walk() if isinstance(self.devices, Sticks) else (0, 0)
            # The stick is used only on an axis where the keys give 0.
            intent.forward = _axis(down, Control.FORWARD, Control.BACK) or forward
            intent.strafe = _axis(down, Control.RIGHT, Control.LEFT) or strafe
            intent.sprint = self._has_double_tapped(entity, intent, dt) or Control.SPRINT in down
            intent.sneak = Control.SNEAK in down
            intent.jump = Control.JUMP in down or self._should_auto_jump(entity, position.value, body, intent)
            intent.attack = Control.ATTACK in down
            intent.use = Control.USE in down
            # The keys that mods add are named `mod:key`.
            intent.held = {control for control in down if ":" in control}
            intent.slot = (intent.slot + self.devices.take_scroll()) % HOTBAR_SLOTS
            if pressed:
                _apply_presses(intent, pressed, sprint_held=Control.SPRINT in down)
            _turn(entity, intent, *self.devices.take_turn())

    def _has_double_tapped(self, entity: int, intent: Intent, dt: float) -> bool:
        """Only forward counts, except in the isometric view, where the body faces any way that it walks."""
        if not (self.sprint_setting and self.sprint_setting.sprints_on_double_tap()):
            return False
        if (camera := esper.try_component(entity, Camera)) and camera.view is View.ISOMETRIC:
            return self.double_tap.update(intent.strafe, intent.forward, dt)
        return self.double_tap.update(0, max(intent.forward, 0), dt)

    def _should_auto_jump(self, entity: int, feet: glm.dvec3, body: Body, intent: Intent) -> bool:
        """Whether auto-jump is on, by a script's choice or else the setting, and a step is just ahead."""
        player = esper.try_component(entity, Player)
        enabled = player.auto_jump if player else None
        if enabled is None:
            enabled = self.devices.jumps_steps()
        if not enabled:
            return False
        # In the isometric view the keys move relative to the screen, whichever way the body faces.
        if (camera := esper.try_component(entity, Camera)) and camera.view is View.ISOMETRIC:
            intent = replace(intent, yaw=camera.yaw)
        return _is_at_jumpable_step(self.world, feet, body, intent)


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
            right += _axis(held, Control.LOOK_RIGHT, Control.LOOK_LEFT) * KEY_TURN_DEGREES_PER_SECOND * dt
            up += _axis(held, Control.LOOK_UP, Control.LOOK_DOWN) * KEY_TURN_DEGREES_PER_SECOND * dt
            if isinstance(self.devices, Sticks):
                rate_right, rate_up = self.devices.turn_rate()
                right += rate_right * dt
                up += rate_up * dt
            _turn(entity, intent, right, up)


def _axis(held: Collection[str], positive: Control, negative: Control) -> int:
    """1 or -1 while one of two opposite controls is held, and 0 for both or neither."""
    return int(positive in held) - int(negative in held)


def _apply_presses(intent: Intent, pressed: Collection[str], sprint_held: bool) -> None:
    """Queue the one-shot action of each control that was just pressed, and select any hotbar slot."""
    intent.actions.extend(KeyPress(control) for control in pressed if ":" in control)
    hand = Slot("pack", intent.slot)
    actions: dict[str, object] = {
        Control.PICK: PickBlock(),
        Control.DROP: Throw(hand, whole=sprint_held),
        DROP_ONE: Throw(hand),
        DROP_STACK: Throw(hand, whole=True),
        Control.SWAP_HANDS: SwapHands(hand),
        Control.INVENTORY: OpenInventory(),
        Control.HINTS: ToggleHints(),
        Control.FIRST_CORNER: MarkCorner(),
        Control.SECOND_CORNER: MarkCorner(second=True),
    }
    for control in pressed:
        if control in actions:
            intent.actions.append(actions[control])
        elif control in SLOT_CONTROLS:
            intent.slot = SLOT_CONTROLS.index(control)


def _is_at_jumpable_step(world: World, feet: glm.dvec3, body: Body, intent: Intent) -> bool:
    """Whether a body is about to walk into something too high to step on, that a jump would clear."""
    if not body.on_ground or intent.sneak or not (intent.forward or intent.strafe):
        return False
    x, z = (part * AUTO_JUMP_LOOKAHEAD_BLOCKS for part in walk_direction(intent))

    def blocked(rise: float) -> bool:
        box = shifted(body_box(feet, body), x, rise, z)
        return any(overlap(box, solid) for solid in solids_in(world.blocks, box) or ())

    return blocked(0) and blocked(body.step_height) and not blocked(world.rules.jump_height - 0.1)


def _turn(entity: int, intent: Intent, right: float, up: float) -> None:
    """Turn the view by some degrees. The pitch stops at straight up and straight down."""
    # Through a spyglass, the picture moves only as fast as it does without one.
    if (camera := esper.try_component(entity, Camera)) and camera.widening < 1:
        right, up = right * camera.widening, up * camera.widening
    intent.yaw = (intent.yaw + right) % 360
    intent.pitch = max(-90.0, min(90.0, intent.pitch + up))
