"""Players arrive, and what has died respawns or goes."""

import esper

from components import Health, Joined, Player, Respawned
from systems.actions.players import teleport
from systems.core.system import System


class LifeSystem(System):
    """Reads `Player` and `Health`. Emits `Joined` and `Respawned`. Deletes other entities that die."""

    def __init__(self) -> None:
        self.present: set[int] = set()

    def process(self, dt: float) -> None:
        players = {entity for entity, _ in esper.get_component(Player)}
        for player in sorted(players - self.present):
            self.world.events.emit(Joined(player))
        self.present = players
        for entity, health in esper.get_component(Health):
            if health.points > 0:
                continue
            if entity in players:
                health.points = health.maximum
                teleport(entity, self.world.spawn_point)
                self.world.events.emit(Respawned(entity))
            else:
                esper.delete_entity(entity)
