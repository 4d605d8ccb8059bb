"""The game's behaviour: the systems of its entity component system (ECS).

A system runs on each tick, reads and writes the components of entities, and does one job. No system
imports another: they talk through components and events. The folders group them by feature, and
`game/base_game.py` lists the order that they run in. This file re-exports the systems and actions that
mods may use.
"""

from components.transient import transient
from systems.actions.building import break_block, place_block
from systems.actions.experience import give_experience
from systems.actions.health import damage, knock_back
from systems.actions.items import drop, give, held, take, use_up, wear
from systems.actions.launching import ignite, shoot
from systems.actions.players import is_creative, teleport
from systems.actions.pointing import raycast
from systems.actions.screens import close_screen, open_screen
from systems.actions.weather import start_weather
from systems.animals.breeding import BreedingSystem
from systems.animals.following import FollowingSystem
from systems.animals.luring import LuringSystem
from systems.animals.mounts import MountSystem
from systems.animals.tending import TendingSystem
from systems.blocks.cave_ins import CaveInSystem
from systems.blocks.connections import JoiningSystem
from systems.blocks.doors import DoorSystem
from systems.blocks.falling import FallingSystem
from systems.blocks.fire import FireSystem
from systems.blocks.fluids import FluidSystem
from systems.blocks.furnaces import FurnaceSystem
from systems.blocks.growth import GrowthSystem
from systems.blocks.leaf_decay import DecaySystem
from systems.blocks.machines.droppers import DropperSystem
from systems.blocks.machines.hoppers import HopperSystem
from systems.blocks.machines.pistons import PistonSystem
from systems.blocks.support import SupportSystem
from systems.blocks.ticking import BlockTickSystem
from systems.blocks.updates.system import BlockUpdateSystem
from systems.blocks.weathering import WeatheringSystem
from systems.chunks.horizon.system import HorizonSystem
from systems.chunks.lighting.system import LightingSystem
from systems.chunks.meshing.system import MeshingSystem
from systems.chunks.streaming import StreamingSystem
from systems.circuits.notes import NoteSystem
from systems.circuits.power.system import PowerSystem
from systems.circuits.sensors import SensorSystem
from systems.circuits.switches import SwitchSystem
from systems.combat.archery import ArcherySystem
from systems.combat.bosses.system import BossSystem
from systems.combat.explosions.system import ExplosionSystem
from systems.combat.hazards import ContactSystem, DrowningSystem, FallDamageSystem
from systems.combat.melee import CombatSystem
from systems.combat.projectiles import ProjectileSystem
from systems.combat.slowing import SlowingSystem
from systems.controls.input import InputSystem, LookSystem
from systems.controls.pointer import PointerSystem
from systems.core.run_conditions import any_with, has_events, run_if
from systems.core.system import Phase, System
from systems.core.world import World
from systems.creatures.hunting import HuntingSystem
from systems.creatures.spawning import FadingSystem, SpawningSystem
from systems.creatures.steering import SteeringSystem
from systems.creatures.wandering import WanderingSystem
from systems.furnishings.cooking import CookingSystem
from systems.furnishings.displays import DisplaySystem
from systems.furnishings.double_chests import DoubleChestSystem
from systems.furnishings.fittings import FittingSystem
from systems.furnishings.flames import FlameSystem
from systems.furnishings.paintings import PaintingSystem
from systems.gear.enchantments import EnchantmentSystem
from systems.gear.experience import ExperienceSystem
from systems.gear.workstations import WorkstationSystem
from systems.items.buckets import BucketSystem
from systems.items.expiry import ExpirySystem
from systems.items.farming import ShearingSystem, TillingSystem
from systems.items.merging import MergingSystem
from systems.items.reworking import ReworkingSystem
from systems.physics.collision import CollisionSystem
from systems.physics.crowding import CrowdingSystem
from systems.physics.currents import CurrentSystem
from systems.physics.gravity import GravitySystem
from systems.physics.movement import MovementSystem
from systems.physics.riding import ReinsSystem, RidingSystem
from systems.physics.void import AbyssSystem
from systems.player.advancements import AdvancementSystem
from systems.player.beds import BedSystem
from systems.player.boosts import BoostSystem
from systems.player.eating import EatingSystem
from systems.player.hints import HintSystem
from systems.player.hunger import HungerSystem
from systems.player.interaction.system import InteractionSystem
from systems.player.inventory.system import InventorySystem
from systems.player.life import LifeSystem
from systems.player.pickup import PickupSystem
from systems.player.selecting import SelectingSystem
from systems.rails.collecting import CartCollectingSystem
from systems.rails.detectors import DetectorSystem
from systems.rails.handling import CartHandlingSystem
from systems.rails.laying import RailLayingSystem
from systems.rails.power import RailPowerSystem
from systems.rails.pushing import CartPushingSystem
from systems.rails.rolling.system import RollingSystem
from systems.rendering.colors import map_color
from systems.rendering.system import RenderSystem
from systems.shared.circuits import power_at
from systems.shared.physics.raycast import eye_of
from systems.sites.populating import PopulatingSystem
from systems.sites.routine.system import RoutineSystem
from systems.sites.trading import TradingSystem
from systems.time.time_of_day import TimeOfDaySystem
from systems.time.timers import TimerSystem
from systems.time.weather import ForecastSystem, WeatherSystem
from systems.travel.bearings import BearingsSystem
from systems.travel.boats import BoatSystem
from systems.travel.fishing import FishingSystem
from systems.travel.gear import TravelGearSystem
from systems.view.animation import AnimationSystem
from systems.view.audio import AudioSystem
from systems.view.camera import CameraSystem
from systems.view.cart_sound import CartSoundSystem
from systems.view.effects import EffectsSystem
from systems.view.footsteps import FootstepSystem
from systems.view.ghost import GhostSystem
from systems.view.isometric_camera import OverheadSystem
from systems.view.name_tags import NameTagSystem
from systems.view.soundscape.system import SoundscapeSystem
from systems.view.travel_effects import TravelEffectsSystem
from systems.view.weather_sound import WeatherSoundSystem

__all__ = [
    "AbyssSystem",
    "AdvancementSystem",
    "AnimationSystem",
    "ArcherySystem",
    "AudioSystem",
    "BearingsSystem",
    "BedSystem",
    "BlockTickSystem",
    "BlockUpdateSystem",
    "BoatSystem",
    "BoostSystem",
    "BossSystem",
    "BreedingSystem",
    "BucketSystem",
    "CameraSystem",
    "CartCollectingSystem",
    "CartHandlingSystem",
    "CartPushingSystem",
    "CartSoundSystem",
    "CaveInSystem",
    "CollisionSystem",
    "CombatSystem",
    "ContactSystem",
    "CookingSystem",
    "CrowdingSystem",
    "CurrentSystem",
    "DecaySystem",
    "DetectorSystem",
    "DisplaySystem",
    "DoorSystem",
    "DoubleChestSystem",
    "DropperSystem",
    "DrowningSystem",
    "EatingSystem",
    "EffectsSystem",
    "EnchantmentSystem",
    "ExperienceSystem",
    "ExpirySystem",
    "ExplosionSystem",
    "FadingSystem",
    "FallDamageSystem",
    "FallingSystem",
    "FireSystem",
    "FishingSystem",
    "FittingSystem",
    "FlameSystem",
    "FluidSystem",
    "FollowingSystem",
    "FootstepSystem",
    "ForecastSystem",
    "FurnaceSystem",
    "GhostSystem",
    "GravitySystem",
    "GrowthSystem",
    "HintSystem",
    "HopperSystem",
    "HorizonSystem",
    "HungerSystem",
    "HuntingSystem",
    "InputSystem",
    "InteractionSystem",
    "InventorySystem",
    "JoiningSystem",
    "LifeSystem",
    "LightingSystem",
    "LookSystem",
    "LuringSystem",
    "MergingSystem",
    "MeshingSystem",
    "MountSystem",
    "MovementSystem",
    "NameTagSystem",
    "NoteSystem",
    "OverheadSystem",
    "PaintingSystem",
    "Phase",
    "PickupSystem",
    "PistonSystem",
    "PointerSystem",
    "PopulatingSystem",
    "PowerSystem",
    "ProjectileSystem",
    "RailLayingSystem",
    "RailPowerSystem",
    "ReinsSystem",
    "RenderSystem",
    "ReworkingSystem",
    "RidingSystem",
    "RollingSystem",
    "RoutineSystem",
    "SelectingSystem",
    "SensorSystem",
    "ShearingSystem",
    "SlowingSystem",
    "SoundscapeSystem",
    "SpawningSystem",
    "SteeringSystem",
    "StreamingSystem",
    "SupportSystem",
    "SwitchSystem",
    "System",
    "TendingSystem",
    "TillingSystem",
    "TimeOfDaySystem",
    "TimerSystem",
    "TradingSystem",
    "TravelEffectsSystem",
    "TravelGearSystem",
    "WanderingSystem",
    "WeatherSoundSystem",
    "WeatherSystem",
    "WeatheringSystem",
    "WorkstationSystem",
    "World",
    "any_with",
    "break_block",
    "close_screen",
    "damage",
    "drop",
    "eye_of",
    "give",
    "give_experience",
    "has_events",
    "held",
    "ignite",
    "is_creative",
    "knock_back",
    "map_color",
    "open_screen",
    "place_block",
    "power_at",
    "raycast",
    "run_if",
    "shoot",
    "start_weather",
    "take",
    "teleport",
    "transient",
    "use_up",
    "wear",
]
