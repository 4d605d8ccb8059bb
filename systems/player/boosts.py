"""Boosts: the status effects that meals give for a while."""

from math import ceil

import esper

from components import Body, Breath, Damaging, Dead, Health, Phrase, Sky, Striking
from components.content.boosts import Boost
from components.players.boosts import Boosts, Eaten
from components.players.survival import BREATH_SECONDS
from systems.actions.slowing import scale_pace
from systems.core.run_conditions import any_with, has_events, run_if
from systems.core.system import System
from systems.core.world import World

UNSTOPPED_CAUSES = ("starved", "drowned")
FADING_SECONDS = 8.0
"""For its last seconds, a boost is shown in another colour, and night sight dims."""
BOOST_COLOR, FADING_COLOR = "#bfe68a", "#f7a35c"


@run_if(has_events, any_with(Boosts))
class BoostSystem(System):
    """Reads `Eaten`. Writes `Boosts`, and from them `Health`, `Breath`, `Body.pace`, `Sky` and the HUD."""

    def __init__(self) -> None:
        self.meals = self.world.events.reader(Eaten)

    def process(self, dt: float) -> None:
        for player, boosts in list(esper.get_component(Boosts)):
            if esper.has_component(player, Dead):
                boosts.seconds = {}
            elif not esper.component_for_entity(player, Body).paused:
                self._heal_and_breathe(player, dt)
                boosts.seconds = {item: left - dt for item, left in boosts.seconds.items() if left > dt}
        for meal in self.meals:
            self._begin(meal)
        for player, boosts in list(esper.get_component(Boosts)):
            self._set_pace_and_sight(player, boosts)
            self._show(player, dt)
            if not boosts.seconds:
                esper.remove_component(player, Boosts)

    def _begin(self, meal: Eaten) -> None:
        """Eating the same thing again starts its time afresh."""
        boost = self.world.content.item_definition(meal.item).boost
        if boost and esper.entity_exists(meal.player):
            if not esper.has_component(meal.player, Boosts):
                esper.add_component(meal.player, Boosts())
            esper.component_for_entity(meal.player, Boosts).seconds[meal.item] = boost.seconds

    def _heal_and_breathe(self, player: int, dt: float) -> None:
        boosts = [boost for _, boost, _ in _at_work(self.world, player)]
        if (health := esper.try_component(player, Health)) and health.points > 0:
            healing = max((boost.healing for boost in boosts), default=0)
            health.points = min(health.points + healing * dt, health.maximum)
        if (breath := esper.try_component(player, Breath)) and 0 < breath.seconds < BREATH_SECONDS:
            saved = max((boost.breath for boost in boosts), default=0)
            breath.seconds = min(breath.seconds + saved * dt, BREATH_SECONDS)

    def _set_pace_and_sight(self, player: int, boosts: Boosts) -> None:
        at_work = _at_work(self.world, player)
        factor = 1 + max((boost.speed for _, boost, _ in at_work), default=0)
        if factor != boosts.pace_factor:
            scale_pace(player, factor / boosts.pace_factor)
            boosts.pace_factor = factor
        if sky := esper.try_component(player, Sky):
            sights = (boost.night_sight * min(ceil(left) / FADING_SECONDS, 1) for _, boost, left in at_work)
            sky.night_sight = max(sights, default=0)

    def _show(self, player: int, dt: float) -> None:
        """A line for each thing that a meal does. It changes once a second, so guests are sent little."""
        for item, boost, left in _at_work(self.world, player):
            minutes, seconds = divmod(ceil(left), 60)
            color = BOOST_COLOR if left > FADING_SECONDS else FADING_COLOR
            for title in boost.titles or [self.world.content.title(item)]:
                text = Phrase("{effect} {time}", effect=title, time=f"{minutes}:{seconds:02}")
                self.world.show.hud(
                    text, color=color, corner="bottom-right", seconds=dt, to=player, icon=item
                )


def apply_toughness(world: World, hook: Damaging) -> None:
    if hook.cause not in UNSTOPPED_CAUSES:
        hook.points *= 1 - max((boost.toughness for _, boost, _ in _at_work(world, hook.entity)), default=0)


def apply_strength(world: World, hook: Striking) -> None:
    if hook.actor is not None:
        hook.points *= 1 + max((boost.strength for _, boost, _ in _at_work(world, hook.actor)), default=0)


def _at_work(world: World, entity: int) -> list[tuple[str, Boost, float]]:
    """Each of an entity's boosts, with its item and its seconds left. That of a missing mod is left out."""
    boosts = esper.try_component(entity, Boosts)
    if boosts is None:
        return []
    by_item = {item: world.content.item_definition(item).boost for item in boosts.seconds}
    return [(item, boost, boosts.seconds[item]) for item, boost in by_item.items() if boost]
