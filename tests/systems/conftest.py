import pytest

from game.testing import Sandbox
from systems import CollisionSystem, GravitySystem, InteractionSystem, MovementSystem, PickupSystem


@pytest.fixture
def box():
    """Physics and interaction, over a stone floor whose top is at y = 10."""
    with Sandbox([MovementSystem, GravitySystem, CollisionSystem, InteractionSystem, PickupSystem]) as box:
        box.blocks.fill((-24, 9, -24), (24, 9, 24), "stone")
        yield box


@pytest.fixture
def player(box):
    """A player standing on that floor, in the middle of the block at the origin."""
    player = box.add_player(at=(0.5, 10, 0.5))
    box.step()
    return player
