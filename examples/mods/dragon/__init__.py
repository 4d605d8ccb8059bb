"""A dragon that flies and can be ridden. A creature, a model, a recipe and a system.

Use it to climb on.
"""

from dataclasses import dataclass

import esper

from components import Body, EntityUsed, Intent, ItemUsed, Kind, Mind, Riding, Velocity
from game import Mod
from systems import MovementSystem, System, World, use_up

DRAGON = Kind("dragon:dragon")
SEAT, CLIMB = 0.87, 11.0
OUTING, CIRCLING = 12.0, 35.0
"""How many seconds a dragon with no rider flies for, and how many degrees a second it turns."""


@dataclass
class Outing:
    seconds_left: float = OUTING


class Flight(System):
    def process(self, dt: float) -> None:
        ridden = {self.world.find(riding.mount) for _, riding in esper.get_component(Riding)}
        for dragon, (kind, body, intent, velocity) in esper.get_components(Kind, Body, Intent, Velocity):
            if kind != DRAGON:
                continue
            if dragon in ridden:
                body.flying = intent.jump or (body.flying and not body.on_ground)
            else:
                self.roam(dragon, body, intent, dt)
            if body.flying and not (intent.jump or intent.sneak):
                velocity.value.y = intent.looking.y * intent.forward * CLIMB

    def roam(self, dragon: int, body: Body, intent: Intent, dt: float) -> None:
        """Now and then it spirals up. It glides down again, as it does when its rider jumps off."""
        if outing := esper.try_component(dragon, Outing):
            outing.seconds_left -= dt
            if outing.seconds_left < 0:
                esper.remove_component(dragon, Outing)
        elif body.on_ground and self.world.random.random() < dt / 40:
            esper.add_component(dragon, outing := Outing())
        body.flying = bool(outing) or (body.flying and not (body.on_ground or body.submerged))
        if body.flying:
            esper.component_for_entity(dragon, Mind).route.clear()
            intent.forward, intent.jump, intent.pitch = 0.6, False, 15 if outing else -20
            intent.yaw += CIRCLING * dt


def mount(world: World, used: EntityUsed) -> None:
    if esper.try_component(used.entity, Kind) == DRAGON:
        esper.add_component(used.actor, Riding(world.identify(used.entity), SEAT))
        world.say(
            "Jump takes off, and it flies where you look. Sneak goes down, and then gets off.", to=used.actor
        )


def hatch(world: World, used: ItemUsed) -> None:
    if used.target:
        world.spawn(DRAGON.name, used.target.point)
        world.show.particles(used.target.point, "gold", count=40)
        use_up(world, used.actor, used.slot)


def setup(mod: Mod) -> None:
    mod.add_content("models.toml")
    mod.add(
        "creatures", "dragon", width=1.6, height=1.5, health=60, speed=5, timid=False, spawns={"weight": 0.3}
    )
    mod.add_item("egg", title="Dragon egg", stack=1)
    mod.add_recipe("egg", pattern=[".F.", "FEF", ".F."], key={"F": "feather", "E": "emerald"})
    mod.add_component(Outing)
    mod.add_system(Flight, after=MovementSystem)
    mod.on(EntityUsed, mount)
    mod.on(ItemUsed, hatch, item="egg")
