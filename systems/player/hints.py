"""Leading a new player from the first tree through the first night."""

import esper

from components import BlockHit, Intent, Inventory
from components.content.hints import Hint
from components.players.survival import Guide, ToggleHints
from systems.actions.items import wielded
from systems.actions.players import is_creative
from systems.core.system import System
from systems.shared.items.mining import harvests


class HintSystem(System):
    """Reads `Inventory`, `BlockHit` and the clock. Takes `ToggleHints`. Writes `Guide`, and warns."""

    def __init__(self) -> None:
        self.hits = self.world.events.reader(BlockHit)

    def process(self, dt: float) -> None:
        for hit in self.hits:
            self._warn_of_a_weak_tool(hit)
        world, hints = self.world, self.world.content.hints
        goals = {name: world.content.named(hint.until) if hint.until else () for name, hint in hints.items()}
        for player, (guide, intent, inventory) in esper.get_components(Guide, Intent, Inventory):
            if len(intent.take(ToggleHints)) % 2:
                guide.hidden = not guide.hidden
            left = [name for name in hints if name not in guide.done]
            owned = {stack.item for stack in inventory.slots if stack}
            reached = [name for name in left if not owned.isdisjoint(goals[name])]
            furthest = max((left.index(name) for name in reached if hints[name].skips), default=0)
            skipped = reached + left[:furthest]
            dawned = world.clock.day > 0 and not world.clock.night
            done = [name for name in left if (name in skipped if hints[name].until else dawned)]
            guide.done += done
            if guide.showing in done:
                world.play("hint", to=player)
            timely = (name for name in left if name not in done and _timely(hints[name], world.clock.hour))
            guide.showing = "" if guide.hidden or is_creative(player) else next(timely, "")

    def _warn_of_a_weak_tool(self, hit: BlockHit) -> None:
        world, player, block = self.world, hit.actor, self.world.content.block(hit.block).definition
        guide = esper.try_component(player, Guide) if esper.entity_exists(player) else None
        if guide is None or guide.hidden or is_creative(player):
            return
        if not harvests(world.content, block, wielded(world, player)):
            name, tool = world.content.title(block.item or hit.block), f"{block.tier} {block.tool}"
            world.say(f"{name} drops nothing without the right tool: {tool} or better.", player)


def _timely(hint: Hint, hour: float) -> bool:
    start, end = hint.hours
    return start <= hour < end if start <= end else not end <= hour < start
