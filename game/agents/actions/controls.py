"""What an agent does in one step, and how that becomes its player's `Intent` on each tick."""

from typing import NamedTuple

from components import CloseScreen, Intent, Slot, Throw, Workspace
from components.checked import set_unchecked
from components.ecs import components_of
from components.entities.intent import KeyPress
from components.players.inventory import HOTBAR_SLOTS
from game.agents.actions import clicks
from systems import World

TICKS_PER_STEP = 3
BUTTONS = ("jump", "sprint", "sneak", "attack", "use")


class Controls(NamedTuple):
    """One step's input. The fields that `Intent` also has mean what they do there, and last for the step."""

    forward: float = 0.0
    strafe: float = 0.0
    turn: float = 0.0
    """Degrees to the right."""
    tilt: float = 0.0
    """Degrees upwards."""
    jump: bool = False
    sprint: bool = False
    sneak: bool = False
    attack: bool = False
    use: bool = False
    held: frozenset[str] = frozenset()
    drop: bool = False
    """Throw one of what is in the hand."""
    slot: int | None = None
    """A slot of the hotbar to select, or one of the rest of the pack to swap with the hand."""
    hold: str | None = None
    craft: str | None = None
    smelt: str | None = None
    """Each of these three is an item or a `#tag`."""


def apply(world: World, player: int, controls: Controls, tick: int) -> None:
    """Write a player's `Intent` before one tick of a step, counting from 0. The world must be active.

    Crafting and smelting take all three ticks: aim with the use button up, press it and click, and let go.
    """
    is_working = controls.craft or controls.smelt
    if tick == 0:
        _begin_step(world, player, controls._replace(use=False, sneak=False) if is_working else controls)
    elif is_working:
        (intent,) = components_of(player, Intent)
        intent.use = False
        if tick == 1:
            _work(world, player, intent, controls)


def _begin_step(world: World, player: int, controls: Controls) -> None:
    intent, workspace = components_of(player, Intent, Workspace)
    # The action spaces have already checked these values.
    for name in ("forward", "strafe", *BUTTONS):
        set_unchecked(intent, name, getattr(controls, name))
    if controls.turn or controls.tilt:
        intent.yaw = (intent.yaw + controls.turn) % 360
        intent.pitch = max(-90.0, min(90.0, intent.pitch + controls.tilt))
    if controls.held != intent.held:
        intent.actions.extend(KeyPress(key) for key in sorted(controls.held - intent.held))
        intent.held = set(controls.held)
    if workspace.screen:
        intent.actions.append(CloseScreen())  # An agent cannot see a screen, so none is left open.
    slot = clicks.slot_with(world, player, controls.hold) if controls.hold else controls.slot
    if slot is not None and slot < HOTBAR_SLOTS:
        intent.slot = slot
    elif slot is not None:
        intent.actions.extend(clicks.to_swap(slot, intent.slot))
    if controls.drop:
        intent.actions.append(Throw(Slot("pack", intent.slot)))


def _work(world: World, player: int, intent: Intent, controls: Controls) -> None:
    """Smelt if that was asked for and can be done, or else craft."""
    work = clicks.to_smelt(world, player, controls.smelt) if controls.smelt else None
    if work is None and controls.craft:
        work = clicks.to_craft(world, player, controls.craft)
    if work:
        intent.use = work.uses_block
        intent.actions.extend(work.actions)
