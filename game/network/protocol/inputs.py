"""An `Intent` as a `Step`, and back."""

from dataclasses import fields
from operator import attrgetter

from pyglm import glm

from components import Body, Hit, Intent, Respawn
from components.checked import assign
from components.entities.intent import KeyPress, MarkCorner, PickBlock
from components.players.survival import ToggleHints
from components.players.workspace import InventoryAction
from components.voxels.grid import STEPS, in_world
from game.network.protocol.messages import Aim, Button, Step
from game.network.protocol.payloads import by_name, parcel

ACTIONS = by_name([*InventoryAction.__subclasses__(), PickBlock, MarkCorner, KeyPress, Respawn, ToggleHints])
MAX_ACTION = 1024
"""Bytes."""
ACTIONS_A_STEP = 4
BODY_FIELDS = tuple(field.name for field in fields(Body) if field.metadata.get("saved", True))
_BUTTONS = {str(button.name).lower(): button.value for button in Button}
_PRESSED = [[buttons & bit > 0 for bit in _BUTTONS.values()] for buttons in range(1 << len(_BUTTONS))]
_KEYS = "forward", "strafe", *_BUTTONS
_keys_of = attrgetter(*_KEYS)


def step_of(number: int, intent: Intent) -> Step:
    """It takes the first few of the intent's actions."""
    aim = None
    if (hit := intent.aim) and in_world(*hit.cell):
        x, y, z = glm.clamp(hit.point - glm.dvec3(*hit.cell), 0, 1)
        aim = Aim(hit.cell, STEPS.index(hit.normal), (x, y, z))
    actions = [intent.actions.popleft() for _ in range(min(len(intent.actions), ACTIONS_A_STEP))]
    forward, strafe = (min(max(axis, -1), 1) for axis in (intent.forward, intent.strafe))
    return Step(
        number,
        forward,
        strafe,
        *look_of(intent),
        intent.slot,
        sum(bit for name, bit in _BUTTONS.items() if getattr(intent, name)),
        aim,
        sorted(intent.held)[:16],
        [parcel(action) for action in actions],
    )


def look_of(intent: Intent) -> tuple[float, float]:
    return intent.yaw % 360, min(max(intent.pitch, -90), 90)


def press(intent: Intent, step: Step) -> None:
    """Set the keys and the pointer. The look, the slot and the actions are left to the caller."""
    # This runs for each guest on each tick, and most steps press what the last one did.
    if _keys_of(intent) != (keys := (step.forward, step.strafe, *_PRESSED[step.buttons])):
        for name, value in zip(_KEYS, keys, strict=True):
            assign(intent, name, value)
    if step.held or intent.held:
        intent.held = set(step.held)
    if (aim := step.aim) or intent.aim:
        intent.aim = _hit(aim) if aim else None


def _hit(aim: Aim) -> Hit:
    return Hit(aim.cell, STEPS[aim.side], glm.dvec3(*aim.cell) + glm.dvec3(*aim.within))
