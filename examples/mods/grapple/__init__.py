"""Hold the hook and press V to be pulled to the block that you look at. A key, item data and a line."""

from dataclasses import dataclass, replace

import esper
from pyglm import glm

from components import Body, Intent, Inventory, Joined, Position, Velocity
from game import Mod
from systems import GravitySystem, System, World, eye_of, give, raycast

RANGE, SPEED, CHARGES = 40, 22, 20


@dataclass
class Rope:
    anchor: glm.dvec3
    seconds_left: float = 2.5


class Grapple(System):
    def process(self, dt: float) -> None:
        for player, (intent, inventory) in esper.get_components(Intent, Inventory):
            fired, hook = intent.pressed("grapple:fire"), inventory.slots[intent.slot]
            if not hook or hook.item != "grapple:hook":
                continue
            charges = hook.data.get("charges", CHARGES)
            self.world.show.hud(f"Hook: {charges}", bar=charges / CHARGES, color="gold", to=player)
            if fired and charges and (hit := raycast(self.world, eye_of(player), intent.looking, RANGE)):
                inventory.slots[intent.slot] = replace(hook, data={"charges": charges - 1})
                esper.add_component(player, Rope(hit.point))
                self.world.show.particles(hit.point, "tan")

        for player, (rope, position, velocity, body) in esper.get_components(Rope, Position, Velocity, Body):
            if not body.paused:  # As a guest's is, while their link stalls.
                rope.seconds_left -= dt
            if rope.seconds_left < 0 or glm.distance(eye_of(player), rope.anchor) < 1.5:
                esper.remove_component(player, Rope)
            else:
                velocity.value = glm.normalize(rope.anchor - eye_of(player)) * SPEED
                self.world.show.line(position.value + glm.dvec3(0, 1, 0), rope.anchor, "tan")


def hand_out(world: World, joined: Joined) -> None:
    if not esper.component_for_entity(joined.player, Inventory).count("grapple:hook"):
        give(world, joined.player, "grapple:hook")


def setup(mod: Mod) -> None:
    mod.add_item("hook", color="#c8a050")
    mod.add_key("fire", default="v", button="dpad_left")
    mod.add_system(Grapple, after=GravitySystem)
    mod.on(Joined, hand_out)
