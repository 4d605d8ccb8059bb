"""The game's behaviour: one system for each job. None of them imports another."""

from systems.abyss import AbyssSystem
from systems.actions.building import break_block, place_block
from systems.actions.harm import damage, knock_back
from systems.actions.items import drop, give, held, use_up, wear
from systems.actions.launching import ignite, shoot
from systems.actions.players import is_creative, teleport
from systems.actions.pointing import raycast
from systems.animation import AnimationSystem
from systems.archery import ArcherySystem
from systems.audio import AudioSystem
from systems.beds import BedSystem
from systems.block_updates import BlockUpdateSystem
from systems.buckets import BucketSystem
from systems.camera import CameraSystem
from systems.collision import CollisionSystem
from systems.combat import CombatSystem
from systems.core.raycast import eye_of
from systems.core.system import Phase, System
from systems.core.world import World
from systems.crowding import CrowdingSystem
from systems.currents import CurrentSystem
from systems.decay import DecaySystem
from systems.doors import DoorSystem
from systems.eating import EatingSystem
from systems.effects import EffectsSystem
from systems.expiry import ExpirySystem
from systems.explosions import ExplosionSystem
from systems.falling import FallingSystem
from systems.farming import ShearingSystem, TillingSystem
from systems.fluids import FluidSystem
from systems.footsteps import FootstepSystem
from systems.furnaces import FurnaceSystem
from systems.gravity import GravitySystem
from systems.growth import GrowthSystem
from systems.hazards import ContactSystem, DrowningSystem, FallDamageSystem
from systems.hints import HintSystem
from systems.hunger import HungerSystem
from systems.hunting import HuntingSystem
from systems.input import InputSystem, LookSystem
from systems.interaction import InteractionSystem
from systems.inventory import InventorySystem
from systems.joining import JoiningSystem
from systems.life import LifeSystem
from systems.lighting import LightingSystem
from systems.merging import MergingSystem
from systems.meshing import MeshingSystem
from systems.movement import MovementSystem
from systems.name_tags import NameTagSystem
from systems.overhead import OverheadSystem
from systems.pickup import PickupSystem
from systems.pointer import PointerSystem
from systems.projectiles import ProjectileSystem
from systems.rendering import RenderSystem
from systems.riding import ReinsSystem, RidingSystem
from systems.selecting import SelectingSystem
from systems.spawning import FadingSystem, SpawningSystem
from systems.steering import SteeringSystem
from systems.streaming import StreamingSystem
from systems.support import SupportSystem
from systems.time_of_day import TimeOfDaySystem
from systems.timers import TimerSystem
from systems.wandering import WanderingSystem

__all__ = [
    "AbyssSystem",
    "AnimationSystem",
    "ArcherySystem",
    "AudioSystem",
    "BedSystem",
    "BlockUpdateSystem",
    "BucketSystem",
    "CameraSystem",
    "CollisionSystem",
    "CombatSystem",
    "ContactSystem",
    "CrowdingSystem",
    "CurrentSystem",
    "DecaySystem",
    "DoorSystem",
    "DrowningSystem",
    "EatingSystem",
    "EffectsSystem",
    "ExpirySystem",
    "ExplosionSystem",
    "FadingSystem",
    "FallDamageSystem",
    "FallingSystem",
    "FluidSystem",
    "FootstepSystem",
    "FurnaceSystem",
    "GravitySystem",
    "GrowthSystem",
    "HintSystem",
    "HungerSystem",
    "HuntingSystem",
    "InputSystem",
    "InteractionSystem",
    "InventorySystem",
    "JoiningSystem",
    "LifeSystem",
    "LightingSystem",
    "LookSystem",
    "MergingSystem",
    "MeshingSystem",
    "MovementSystem",
    "NameTagSystem",
    "OverheadSystem",
    "Phase",
    "PickupSystem",
    "PointerSystem",
    "ProjectileSystem",
    "ReinsSystem",
    "RenderSystem",
    "RidingSystem",
    "SelectingSystem",
    "ShearingSystem",
    "SpawningSystem",
    "SteeringSystem",
    "StreamingSystem",
    "SupportSystem",
    "System",
    "TillingSystem",
    "TimeOfDaySystem",
    "TimerSystem",
    "WanderingSystem",
    "World",
    "break_block",
    "damage",
    "drop",
    "eye_of",
    "give",
    "held",
    "ignite",
    "is_creative",
    "knock_back",
    "place_block",
    "raycast",
    "shoot",
    "teleport",
    "use_up",
    "wear",
]
