"""The base game: every built-in system in the order that it runs, and the content that ships with the game.

Blockwright is an entity component system (ECS). An entity is just a number. A component, such as `Position`,
is plain data attached to an entity. A system, such as `GravitySystem`, is the code that updates all the
entities that have certain components. The list in `_add_systems` is therefore an outline of the whole game.

The base game is a mod like any other: `setup(mod)` makes the same calls that a player's own mod would.
"""

from importlib.resources import files

import systems
from components.entities.boat import Boat
from components.entities.bobber import Bobber
from components.entities.body import Body, Health, Position, Velocity
from components.entities.cart import Cart
from components.entities.creature import Appearance, Creature, Projectile, Riding, Slowed, Threat
from components.entities.enchanted_shot import EnchantedShot
from components.entities.fight import Fight
from components.entities.identity import Kind
from components.entities.intent import Intent
from components.entities.kept import Followers, Kept
from components.entities.loose_blocks import Crater, Fuse, LooseBlock
from components.entities.timer import Timer
from components.entities.villager import Villager
from components.events.builtin import BlockTick, BlockUsed, Died, EntityUsed
from components.events.hooks import Breaking, Damaging, Spilling, Striking
from components.players.bearings import Waypoints
from components.players.boosts import Boosts
from components.players.experience import Experience
from components.players.inventory import DroppedItem, Inventory
from components.players.player import Player
from components.players.survival import Breath, Dead, Guide, Home, Hunger
from components.players.workspace import Equipment, Workspace
from game.commands import building, everyday, hosting, replaying
from game.modding.mod import Mod
from game.worldgen.generator import Empty, Flat, Void
from game.worldgen.landscape import Landscape
from systems import Phase
from systems.actions.attacks import scale_by_difficulty
from systems.animals.handling import handle_animal
from systems.animals.protection import protect_tame, spare_young
from systems.blocks.prizes import claim_prize
from systems.blocks.spawners import run_spawner
from systems.combat.bosses.hooks import adjust_boss_damage, spill_outside_arena, wake_when_used
from systems.combat.bosses.lair import GATE_TIMER, raise_gate, use_lair_block
from systems.combat.explosions.system import ignite_when_dug
from systems.gear.drops import change_drops
from systems.items.picking import pick_fruit
from systems.player.advancements import note_defeat
from systems.player.boosts import apply_strength, apply_toughness

SAVED_COMPONENTS = (
    # Any entity with a body
    Kind, Position, Velocity, Body, Health, Intent, Appearance, Riding,
    # Players
    Player, Inventory, Equipment, Experience, Hunger, Breath, Dead,
    # A player's crafting grid, their bed, and the hints that they have seen
    Workspace, Home, Guide,
    # What has slowed a body, and what the night keeps track of for a player
    Slowed, Threat,
    # What a shot from an enchanted bow has besides its `Projectile`
    EnchantedShot,
    # How far a boss's fight has gone
    Fight,
    # Boats, fishing, and the marks on a player's map
    Boat, Bobber, Waypoints,
    # Kept animals, the companions that follow a player, and the meals at work on one
    Kept, Followers, Boosts,
    # Other kinds of entity
    Creature, Cart, Projectile, DroppedItem, LooseBlock, Fuse, Crater, Timer, Villager,
)  # fmt: skip
"""The components that are written to the world file. Their class and field names are part of its format."""

CONTENT_FILES = (
    "shapes",
    "furnishing_shapes",
    "screens",
    "items",
    "nature",
    "woods",
    "recipes",
    "stones",
    "copper",
    "colors",
    "minerals",
    "plants",
    "sea",
    "building",
    "models",
    "furnishings",
    "lamps",
    "paintings",
    "workstations",
    "unseen",
    "circuits",
    "machines",
    "rails",
    "creatures",
    "wild",
    "animal_models",
    "animals",
    "meals",
    "gear",
    "enchantments",
    "travel",
    "terrain",
    "structures",
    "folk",
    "trades",
    "village_buildings",
    "villages",
    "places",
    "guards",
    "mineshaft",
    "dungeon",
    "temple",
    "wreck",
    "lodeheart",
    "citadel_pieces",
    "citadel",
    "fire",
    "soundscape",
    "hints",
    "advancements",
    "categories",
    "kits",
)
"""The TOML files in `assets/content`, in load order. They define the blocks, items, creatures and so on."""


def setup(mod: Mod) -> None:
    """Register everything that the game has when no other mod is loaded."""
    _add_systems(mod)
    for component in SAVED_COMPONENTS:
        mod.add_component(component)

    # Chat commands.
    everyday.setup(mod)
    building.setup(mod)
    hosting.setup(mod)
    replaying.setup(mod)

    # Hitting some explosive blocks lights their fuse instead of breaking them.
    # A name that starts with "#" is a tag, which stands for all the blocks that have it.
    mod.before(Breaking, ignite_when_dug, block="#explodes")
    mod.before(Damaging, scale_by_difficulty)  # Creatures hit harder in a harder world
    mod.before(Breaking, change_drops)  # For an enchanted tool

    # The homestead: animals, fruit and meals.
    mod.on(EntityUsed, handle_animal)
    mod.before(Damaging, protect_tame)
    mod.before(Spilling, spare_young)
    mod.on(BlockUsed, pick_fruit, block="#pickable")
    mod.before(Damaging, apply_toughness)
    mod.before(Striking, apply_strength)

    # The guarded places' spawners and prize chests.
    mod.on(BlockTick, run_spawner, block="#field:spawner")
    mod.on(BlockUsed, claim_prize, block="#field:prize")

    # Bosses and their lairs.
    mod.before(Damaging, adjust_boss_damage)
    mod.before(Spilling, spill_outside_arena)
    mod.on(EntityUsed, wake_when_used)
    mod.on(BlockUsed, use_lair_block, block="#field:lair")
    mod.add_timer(GATE_TIMER, raise_gate)

    # Killing a creature counts towards advancements.
    mod.on(Died, note_defeat)

    # Textures, sounds and content definitions.
    assets = files("assets")
    for folder in ("blocks", "items", "creatures"):
        mod.add_textures(assets / "textures" / folder)
    mod.add_sounds(assets / "sounds")
    for name in CONTENT_FILES:
        mod.add_content(assets / "content" / f"{name}.toml")

    # The kinds of terrain that a new world can have.
    mod.add_generator("default", Landscape)
    mod.add_generator("flat", Flat)
    mod.add_generator("void", Void)  # Air, with a small platform to start from
    mod.add_generator("empty", Empty)  # Only air


def _add_systems(mod: Mod) -> None:
    """Add the systems in the order that they run.

    The game advances in ticks, 60 to the second. Each tick runs three phases: INPUT, SIMULATE (the default)
    and WORLD. The PRESENT phase runs once for each frame that is drawn, not once a tick.
    `every=6` runs a system on only one tick in six, for work that need not be done more often.
    Many of those intervals are prime numbers, so that the systems seldom run on the same tick.
    """
    # Input: the player's controls and the creatures' AI write each entity's `Intent`, what it tries to do.
    mod.add_system(systems.InputSystem, phase=Phase.INPUT)  # Keyboard, mouse and gamepad
    mod.add_system(systems.PointerSystem, phase=Phase.INPUT)  # Mouse control in the isometric view
    mod.add_system(systems.WanderingSystem, phase=Phase.INPUT, every=6)  # Creatures pick somewhere to walk
    mod.add_system(systems.FollowingSystem, phase=Phase.INPUT, every=11)  # Companions
    mod.add_system(systems.TendingSystem, phase=Phase.INPUT, every=31)  # Flits visit crops
    mod.add_system(systems.LuringSystem, phase=Phase.INPUT, every=17)  # Animals come to their food
    mod.add_system(systems.BreedingSystem, phase=Phase.INPUT, every=19)  # They breed, grow up and lay
    mod.add_system(systems.MountSystem, phase=Phase.INPUT, every=23)  # A mount's gait, ridden or not
    mod.add_system(systems.HuntingSystem, phase=Phase.INPUT)  # Hostile creatures chase players
    mod.add_system(systems.RoutineSystem, phase=Phase.INPUT, every=5)  # The folk work, gather and sleep
    mod.add_system(systems.SteeringSystem, phase=Phase.INPUT, every=3)  # Creatures follow their routes
    mod.add_system(systems.BossSystem, phase=Phase.INPUT)  # Bosses choose, signal and make their attacks
    mod.add_system(systems.ReinsSystem, phase=Phase.INPUT)  # Riders steer their mounts

    # Physics: intents and forces change each `Velocity`, and then collision moves each `Position`.
    mod.add_system(systems.CartPushingSystem)  # Riders, walkers and other carts push carts
    mod.add_system(systems.MovementSystem)  # Walking, jumping, swimming and flying
    mod.add_system(systems.GravitySystem)
    mod.add_system(systems.CurrentSystem, every=5)  # Flowing water pushes bodies
    mod.add_system(systems.CrowdingSystem, every=7)  # Overlapping creatures push apart
    mod.add_system(systems.CollisionSystem)
    mod.add_system(systems.RollingSystem)  # Carts follow their rails
    mod.add_system(systems.RidingSystem)  # Riders move with their mounts
    mod.add_system(systems.BoatSystem)  # Boats follow their rowers. Players launch them, and get in and out

    # Actions: mining, building, using items and fighting.
    mod.add_system(systems.InteractionSystem)  # Breaking, placing and using blocks
    mod.add_system(systems.SelectingSystem)  # Marking a region for the building commands
    mod.add_system(systems.SwitchSystem)  # Levers and buttons
    mod.add_system(systems.PowerSystem)  # Circuits. The systems that answer to power come after this
    mod.add_system(systems.NoteSystem)
    mod.add_system(systems.DoorSystem)
    mod.add_system(systems.BedSystem)
    mod.add_system(systems.RailLayingSystem)  # New rails join their neighbours
    mod.add_system(systems.RailPowerSystem)  # Powered rails and junctions
    mod.add_system(systems.BucketSystem)
    mod.add_system(systems.TillingSystem)  # Hoes make farmland
    mod.add_system(systems.ReworkingSystem)  # Axes strip logs, and shovels make paths
    mod.add_system(systems.DisplaySystem)  # Item frames and flower pots
    mod.add_system(systems.FlameSystem)  # Lighting candles and campfires
    mod.add_system(systems.ShearingSystem, every=4)
    mod.add_system(systems.EatingSystem)
    mod.add_system(systems.CombatSystem)  # Melee attacks
    mod.add_system(systems.CartHandlingSystem)  # Placing, entering, opening and breaking carts
    mod.add_system(systems.FishingSystem, every=3)
    mod.add_system(systems.TravelGearSystem, every=7)  # Gliders and spyglasses
    mod.add_system(systems.EnchantmentSystem)  # Felling whole trees, sweeping blows and the like
    mod.add_system(systems.ArcherySystem)
    mod.add_system(systems.ProjectileSystem)
    # This moves items between slots. It comes after the systems that use the held item, so that
    # the item which they remove from the hand is the one that was used.
    mod.add_system(systems.InventorySystem)
    mod.add_system(systems.WorkstationSystem)  # The anvil and the enchanting table
    mod.add_system(systems.TradingSystem)
    mod.add_system(systems.PickupSystem, every=6)  # Players collect dropped items
    mod.add_system(systems.CartCollectingSystem, every=3)  # So do carts with hoppers

    # Consequences: damage, hunger, death, sound effects, spawning, the time and the weather.
    mod.add_system(systems.FallDamageSystem)
    mod.add_system(systems.DrowningSystem, every=6)
    mod.add_system(systems.ContactSystem, every=10)  # Damage from touching blocks such as lava
    mod.add_system(systems.SlowingSystem, every=17)  # What a bogle's mud does wears off
    mod.add_system(systems.BoostSystem, every=6)  # What meals do
    mod.add_system(systems.HungerSystem)
    mod.add_system(systems.ExplosionSystem)
    mod.add_system(systems.EffectsSystem)  # Sounds and particles for events
    mod.add_system(systems.FootstepSystem, every=5)
    mod.add_system(systems.ExperienceSystem)
    mod.add_system(systems.LifeSystem)  # Joining, dying and respawning
    mod.add_system(systems.MergingSystem, every=20)  # Matching dropped items become one stack
    mod.add_system(systems.ExpirySystem, every=19)  # Old dropped items disappear
    mod.add_system(systems.AbyssSystem, every=23)  # Bodies that fall out of the world
    mod.add_system(systems.SpawningSystem, every=29)
    mod.add_system(systems.FadingSystem, every=31)  # Hostile creatures despawn
    mod.add_system(systems.HintSystem, every=11)  # Tips for new players
    mod.add_system(systems.AdvancementSystem, every=41)  # What to try after those
    mod.add_system(systems.BearingsSystem, every=17)  # The markers on maps and compasses
    mod.add_system(systems.TimeOfDaySystem)
    mod.add_system(systems.ForecastSystem, every=37)  # The weather changes
    mod.add_system(systems.WeatherSystem, every=13)  # Each player's sky shows it

    # The voxel world: blocks that change by themselves, and then loading and lighting the terrain.
    mod.add_system(systems.TimerSystem, phase=Phase.WORLD)  # Calls scheduled with `world.after`
    mod.add_system(systems.BlockTickSystem, phase=Phase.WORLD)  # Blocks that run all the time
    mod.add_system(systems.SensorSystem, phase=Phase.WORLD)  # Pressure plates and daylight sensors
    mod.add_system(systems.DetectorSystem, phase=Phase.WORLD)  # Detector rails
    mod.add_system(systems.FurnaceSystem, phase=Phase.WORLD, every=6)
    mod.add_system(systems.PistonSystem, phase=Phase.WORLD)
    mod.add_system(systems.DropperSystem, phase=Phase.WORLD)  # Droppers and dispensers
    mod.add_system(systems.HopperSystem, phase=Phase.WORLD)
    mod.add_system(systems.BlockUpdateSystem, phase=Phase.WORLD)  # Tells blocks of changes beside them
    mod.add_system(systems.FluidSystem, phase=Phase.WORLD)
    mod.add_system(systems.WeatheringSystem, phase=Phase.WORLD)  # Copper turns green, and concrete sets
    mod.add_system(systems.FireSystem, phase=Phase.WORLD)
    mod.add_system(systems.CaveInSystem, phase=Phase.WORLD, every=4)  # Loose roofs crack over players
    mod.add_system(systems.FallingSystem, phase=Phase.WORLD)  # Blocks such as sand fall
    mod.add_system(systems.SupportSystem, phase=Phase.WORLD)  # Unsupported blocks break
    mod.add_system(systems.JoiningSystem, phase=Phase.WORLD)  # Fences connect to their neighbours
    mod.add_system(systems.DoubleChestSystem, phase=Phase.WORLD)
    mod.add_system(systems.FittingSystem, phase=Phase.WORLD)  # Bells, cauldrons and trapped chests
    mod.add_system(systems.PaintingSystem, phase=Phase.WORLD)
    mod.add_system(systems.CookingSystem, phase=Phase.WORLD)  # Food on campfires
    mod.add_system(systems.DecaySystem, phase=Phase.WORLD)  # Leaves with no log nearby decay
    mod.add_system(systems.GrowthSystem, phase=Phase.WORLD)  # Crops, saplings and grass
    mod.add_system(systems.StreamingSystem, phase=Phase.WORLD)  # Loads and unloads terrain
    mod.add_system(systems.PopulatingSystem, phase=Phase.WORLD, every=7)  # A new site gets its creatures
    mod.add_system(systems.HorizonSystem, phase=Phase.WORLD)  # Samples the land that is too far to load
    mod.add_system(systems.LightingSystem, phase=Phase.WORLD)

    # Presentation: drawing and audio, once a frame.
    mod.add_system(systems.LookSystem, phase=Phase.PRESENT)  # Mouse look, with no wait for a tick
    mod.add_system(systems.MeshingSystem, phase=Phase.PRESENT)  # Turns blocks into faces to draw
    mod.add_system(systems.AnimationSystem, phase=Phase.PRESENT)
    mod.add_system(systems.CameraSystem, phase=Phase.PRESENT)
    mod.add_system(systems.OverheadSystem, phase=Phase.PRESENT)  # The isometric camera
    mod.add_system(systems.GhostSystem, phase=Phase.PRESENT)  # The preview of a paste follows the aim
    mod.add_system(systems.NameTagSystem, phase=Phase.PRESENT)
    mod.add_system(systems.TravelEffectsSystem, phase=Phase.PRESENT)  # Fishing lines, and a glider's sounds
    mod.add_system(systems.RenderSystem, phase=Phase.PRESENT)
    mod.add_system(systems.WeatherSoundSystem, phase=Phase.PRESENT)
    mod.add_system(systems.SoundscapeSystem, phase=Phase.PRESENT)  # Ambience and music
    mod.add_system(systems.CartSoundSystem, phase=Phase.PRESENT)
    mod.add_system(systems.AudioSystem, phase=Phase.PRESENT)
