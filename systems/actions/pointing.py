"""Choosing blocks from afar."""

import esper

from components import Chatted, Hit, Intent, MarkCorner, Selection
from systems.core.raycast import eye_of, raycast
from systems.core.world import World

RANGE = 160.0


def pointed_at(world: World, player: int) -> Hit | None:
    intent = esper.component_for_entity(player, Intent)
    return intent.aim or raycast(world.blocks, eye_of(player), intent.looking, RANGE)


def mark_corner(world: World, player: int, mark: MarkCorner) -> None:
    """The first corner alone selects one block. Pointing at nothing clears the selection."""
    if (hit := pointed_at(world, player)) is None or world.blocks[hit.cell] in ("air", None):
        esper.try_remove_component(player, Selection)
        world.events.emit(Chatted("Nothing is selected. Point at a block to make it a corner."))
        return
    old = esper.try_component(player, Selection) or Selection(hit.cell, hit.cell)
    new = Selection(old.first, hit.cell) if mark.second else Selection(hit.cell, old.second)
    esper.add_component(player, new)
    size = (abs(a - b) + 1 for a, b in zip(new.first, new.second, strict=True))
    world.events.emit(
        Chatted(
            "Corner {} is at {} {} {}. The selection is {} x {} x {}.".format(
                1 + mark.second, *hit.cell, *size
            )
        )
    )
