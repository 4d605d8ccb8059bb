"""Finding the mistakes of a mod that no line of it can raise for."""

from collections.abc import Iterator
from math import isfinite

import esper

from components import Appearance, Content, DroppedItem, Inventory, Position
from components.errors import unknown


def remove_non_finite_bodies() -> bool:
    """Delete each entity whose position was made infinite or NaN in place. Says whether there were any."""
    lost = [entity for entity, at in esper.get_component(Position) if not isfinite(sum(at.value))]
    lost = [entity for entity in lost if esper.entity_exists(entity)]
    for entity in lost:
        esper.delete_entity(entity, immediate=True)
    return bool(lost)


def misspelt(content: Content) -> Iterator[str]:
    """A warning for each name in use that stands for nothing. One with a mod's name may await that mod."""
    models = {look.model for _, look in esper.get_component(Appearance)}
    stacks = [item.stack for _, item in esper.get_component(DroppedItem)]
    stacks += [stack for _, pack in esper.get_component(Inventory) for stack in pack.slots if stack]
    items = content.blocks.keys() | content.items.keys()
    for holder, kind, used, known in (
        ("An Appearance", "model", models, content.models.keys()),
        ("An ItemStack", "item", {stack.item for stack in stacks}, items),
    ):
        present = {name.rpartition(":")[0] for name in known}
        for name in sorted(used - known - {""}):
            if name.rpartition(":")[0] in present:
                yield f"{holder} names something that is missing: there is {unknown(kind, name, known)}."
