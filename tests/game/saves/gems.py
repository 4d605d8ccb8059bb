"""A mod that leaves one of everything in a world."""

from dataclasses import dataclass, field

from pyglm import glm

from components import Body, Velocity


@dataclass
class Charm:
    charges: int = 0
    home: glm.dvec3 = field(default_factory=glm.dvec3)
    owner: int = 0


storage = {}


def setup(mod):
    mod.add_block("ruby_stairs", shape="stairs", color="#c0203a")
    mod.add_block("chest", color="#a07040", slots=9)
    mod.add_component(Charm)
    mod.add_entity_kind("golem", lambda: [Body(), Velocity(), Charm()])
    global storage
    storage = mod.storage()
