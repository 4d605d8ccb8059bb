"""The base game: its systems in the order that they run, and its content. It is a mod like any other."""

from importlib.resources import files

import systems
from components import Body, DroppedItem, Health, Intent, Inventory, Kind, Player, Position, Timer, Velocity
from game.modding.mod import Mod
from game.terrain.generator import Empty, Flat, Void
from game.terrain.landscape import Landscape
from systems import Phase


def setup(mod: Mod) -> None:
    mod.add_system(systems.InputSystem, phase=Phase.INPUT)

    mod.add_system(systems.MovementSystem)
    mod.add_system(systems.GravitySystem)
    mod.add_system(systems.CollisionSystem)
    mod.add_system(systems.InteractionSystem)
    mod.add_system(systems.PickupSystem, every=3)
    mod.add_system(systems.MergingSystem, every=20)
    mod.add_system(systems.LifeSystem)
    mod.add_system(systems.AbyssSystem, every=20)
    mod.add_system(systems.TimeOfDaySystem)

    mod.add_system(systems.TimerSystem, phase=Phase.WORLD)
    mod.add_system(systems.BlockUpdateSystem, phase=Phase.WORLD)
    mod.add_system(systems.StreamingSystem, phase=Phase.WORLD)
    mod.add_system(systems.LightingSystem, phase=Phase.WORLD)

    mod.add_system(systems.LookSystem, phase=Phase.PRESENT)
    mod.add_system(systems.MeshingSystem, phase=Phase.PRESENT)
    mod.add_system(systems.CameraSystem, phase=Phase.PRESENT)
    mod.add_system(systems.RenderSystem, phase=Phase.PRESENT)

    for component in (Kind, Position, Velocity, Body, Health, Intent, Player, Inventory, DroppedItem, Timer):
        mod.add_component(component)

    assets = files("assets")
    mod.add_textures(assets / "textures" / "blocks")
    for name in ("shapes", "blocks", "terrain", "kits"):
        mod.add_content(assets / "content" / f"{name}.toml")

    mod.add_generator("default", Landscape)
    mod.add_generator("flat", Flat)
    mod.add_generator("void", Void)
    mod.add_generator("empty", Empty)
