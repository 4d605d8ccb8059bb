"""The game's behaviour: one system for each job. None of them imports another."""

from systems.abyss import AbyssSystem
from systems.actions.building import break_block, place_block
from systems.actions.harm import damage
from systems.actions.items import drop, give
from systems.actions.players import teleport
from systems.block_updates import BlockUpdateSystem
from systems.camera import CameraSystem
from systems.collision import CollisionSystem
from systems.core.raycast import eye_of, raycast
from systems.core.system import Phase, System
from systems.core.world import World
from systems.gravity import GravitySystem
from systems.input import InputSystem, LookSystem
from systems.interaction import InteractionSystem
from systems.life import LifeSystem
from systems.lighting import LightingSystem
from systems.merging import MergingSystem
from systems.meshing import MeshingSystem
from systems.movement import MovementSystem
from systems.pickup import PickupSystem
from systems.rendering import RenderSystem
from systems.streaming import StreamingSystem
from systems.time_of_day import TimeOfDaySystem
from systems.timers import TimerSystem

__all__ = [
    "AbyssSystem",
    "BlockUpdateSystem",
    "CameraSystem",
    "CollisionSystem",
    "GravitySystem",
    "InputSystem",
    "InteractionSystem",
    "LifeSystem",
    "LightingSystem",
    "LookSystem",
    "MergingSystem",
    "MeshingSystem",
    "MovementSystem",
    "Phase",
    "PickupSystem",
    "RenderSystem",
    "StreamingSystem",
    "System",
    "TimeOfDaySystem",
    "TimerSystem",
    "World",
    "break_block",
    "damage",
    "drop",
    "eye_of",
    "give",
    "place_block",
    "raycast",
    "teleport",
]
