"""The base game: its systems in the order that they run, and its content. It is a mod like any other."""

from importlib.resources import files

import systems
from components.entities.body import Body, Health, Position, Velocity
from components.entities.creature import Appearance, Creature, Projectile, Riding
from components.entities.identity import Kind
from components.entities.intent import Intent
from components.entities.loose_blocks import Fuse, LooseBlock
from components.entities.timer import Timer
from components.events.hooks import Breaking
from components.players.inventory import DroppedItem, Inventory
from components.players.player import Player
from components.players.survival import Breath, Dead, Guide, Home, Hunger
from components.players.workspace import Equipment, Workspace
from game.commands import building, everyday, hosting
from game.modding.mod import Mod
from game.worldgen.generator import Empty, Flat, Void
from game.worldgen.landscape import Landscape
from systems import Phase
from systems.combat.explosions.system import set_off

SAVED = (
    *(Kind, Position, Velocity, Body, Health, Intent, Appearance, Riding),
    *(Player, Inventory, Equipment, Workspace, Hunger, Breath, Dead, Home, Guide),
    *(Creature, Projectile, DroppedItem, LooseBlock, Fuse, Timer),
)
CONTENT = (
    "shapes",
    "nature",
    "building",
    "items",
    "recipes",
    "models",
    "creatures",
    "terrain",
    "structures",
    "hints",
    "kits",
)


def setup(mod: Mod) -> None:
    _add_systems(mod)
    for component in SAVED:
        mod.add_component(component)

    everyday.setup(mod)
    building.setup(mod)
    hosting.setup(mod)
    mod.before(Breaking, set_off, block="#explodes")

    assets = files("assets")
    for folder in ("blocks", "items", "creatures"):
        mod.add_textures(assets / "textures" / folder)
    mod.add_sounds(assets / "sounds")
    for name in CONTENT:
        mod.add_content(assets / "content" / f"{name}.toml")

    mod.add_generator("default", Landscape)
    mod.add_generator("flat", Flat)
    mod.add_generator("void", Void)
    mod.add_generator("empty", Empty)


def _add_systems(mod: Mod) -> None:
    # What each body wants.
    mod.add_system(systems.InputSystem, phase=Phase.INPUT)
    mod.add_system(systems.PointerSystem, phase=Phase.INPUT)
    mod.add_system(systems.WanderingSystem, phase=Phase.INPUT, every=6)
    mod.add_system(systems.HuntingSystem, phase=Phase.INPUT)
    mod.add_system(systems.SteeringSystem, phase=Phase.INPUT, every=3)
    mod.add_system(systems.ReinsSystem, phase=Phase.INPUT)

    # How it moves.
    mod.add_system(systems.MovementSystem)
    mod.add_system(systems.GravitySystem)
    mod.add_system(systems.CurrentSystem, every=5)
    mod.add_system(systems.CrowdingSystem, every=7)
    mod.add_system(systems.CollisionSystem)
    mod.add_system(systems.RidingSystem)

    # What its hands do.
    mod.add_system(systems.InteractionSystem)
    mod.add_system(systems.SelectingSystem)
    mod.add_system(systems.DoorSystem)
    mod.add_system(systems.BedSystem)
    mod.add_system(systems.BucketSystem)
    mod.add_system(systems.TillingSystem)
    mod.add_system(systems.ShearingSystem, every=4)
    mod.add_system(systems.EatingSystem)
    mod.add_system(systems.CombatSystem)
    mod.add_system(systems.ArcherySystem)
    mod.add_system(systems.ProjectileSystem)
    # Only now, so that no item leaves a hand between being used and being used up.
    mod.add_system(systems.InventorySystem)
    mod.add_system(systems.PickupSystem, every=6)

    # What befalls it.
    mod.add_system(systems.FallDamageSystem)
    mod.add_system(systems.DrowningSystem, every=6)
    mod.add_system(systems.ContactSystem, every=10)
    mod.add_system(systems.HungerSystem)
    mod.add_system(systems.ExplosionSystem)
    mod.add_system(systems.EffectsSystem)
    mod.add_system(systems.FootstepSystem, every=5)
    mod.add_system(systems.LifeSystem)
    mod.add_system(systems.MergingSystem, every=20)
    mod.add_system(systems.ExpirySystem, every=19)
    mod.add_system(systems.AbyssSystem, every=23)
    mod.add_system(systems.SpawningSystem, every=29)
    mod.add_system(systems.FadingSystem, every=31)
    mod.add_system(systems.HintSystem, every=11)
    mod.add_system(systems.TimeOfDaySystem)

    # What the blocks do.
    mod.add_system(systems.TimerSystem, phase=Phase.WORLD)
    mod.add_system(systems.FurnaceSystem, phase=Phase.WORLD, every=6)
    mod.add_system(systems.BlockUpdateSystem, phase=Phase.WORLD)
    mod.add_system(systems.FluidSystem, phase=Phase.WORLD)
    mod.add_system(systems.FallingSystem, phase=Phase.WORLD)
    mod.add_system(systems.SupportSystem, phase=Phase.WORLD)
    mod.add_system(systems.JoiningSystem, phase=Phase.WORLD)
    mod.add_system(systems.DecaySystem, phase=Phase.WORLD)
    mod.add_system(systems.GrowthSystem, phase=Phase.WORLD)
    mod.add_system(systems.StreamingSystem, phase=Phase.WORLD)
    mod.add_system(systems.LightingSystem, phase=Phase.WORLD)

    # What is seen and heard.
    mod.add_system(systems.LookSystem, phase=Phase.PRESENT)
    mod.add_system(systems.MeshingSystem, phase=Phase.PRESENT)
    mod.add_system(systems.AnimationSystem, phase=Phase.PRESENT)
    mod.add_system(systems.CameraSystem, phase=Phase.PRESENT)
    mod.add_system(systems.OverheadSystem, phase=Phase.PRESENT)
    mod.add_system(systems.NameTagSystem, phase=Phase.PRESENT)
    mod.add_system(systems.RenderSystem, phase=Phase.PRESENT)
    mod.add_system(systems.AudioSystem, phase=Phase.PRESENT)
