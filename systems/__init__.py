"""The game's behaviour: one system for each job. None of them imports another."""

from systems.abyss import AbyssSystem
from systems.actions.building import break_block, place_block
from systems.actions.harm import damage
from systems.actions.items import drop, give
from systems.actions.players import teleport
from systems.camera import CameraSystem
from systems.collision import CollisionSystem
from systems.core.raycast import raycast
from systems.core.system import Phase, System
from systems.core.world import World
from systems.gravity import GravitySystem
from systems.input import InputSystem, LookSystem
from systems.interaction import InteractionSystem
from systems.lighting import LightingSystem
from systems.merging import MergingSystem
from systems.meshing import MeshingSystem
from systems.movement import MovementSystem
from systems.pickup import PickupSystem
from systems.rendering import RenderSystem
from systems.streaming import StreamingSystem
from systems.time_of_day import TimeOfDaySystem

__all__ = [
    "AbyssSystem",
    "CameraSystem",
    "CollisionSystem",
    "GravitySystem",
    "InputSystem",
    "InteractionSystem",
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
    "World",
    "break_block",
    "damage",
    "drop",
    "give",
    "place_block",
    "raycast",
    "teleport",
]
