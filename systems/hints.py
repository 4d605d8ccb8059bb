"""Leading a new player from the first tree through the first night."""

import esper

from components import Intent, Inventory
from components.content.hints import Hint
from components.survival import Guide, ToggleHints
from systems.actions.players import is_creative
from systems.core.system import System


class HintSystem(System):
    """Reads `Inventory` and the clock, and takes `ToggleHints`. Writes `Guide`."""

    def process(self, dt: float) -> None:
        world, hints = self.world, self.world.content.hints
        for player, (guide, intent, inventory) in esper.get_components(Guide, Intent, Inventory):
            if len(intent.take(ToggleHints)) % 2:
                guide.hidden = not guide.hidden
            owned = {stack.item for stack in inventory.slots if stack}
            left = [name for name in hints if name not in guide.done]
            reached = [
                name for name in left if (until := hints[name].until) and owned & world.content.named(until)
            ]
            # Whoever has a later item has no need of the steps that lead to it.
            skipped = left[: left.index(reached[-1]) + 1] if reached else []
            dawned = world.clock.day > 0 and not world.clock.night
            done = [name for name in left if (name in skipped if hints[name].until else dawned)]
            guide.done += done
            if guide.showing in done:
                world.play("hint", to=player)
            timely = (name for name in left if name not in done and _timely(hints[name], world.clock.hour))
            guide.showing = "" if guide.hidden or is_creative(player) else next(timely, "")


def _timely(hint: Hint, hour: float) -> bool:
    start, end = hint.hours
    return start <= hour < end if start <= end else not end <= hour < start
