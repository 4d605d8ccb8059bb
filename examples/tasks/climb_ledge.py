"""A task of your own, which uses a mod. Importing this file registers `Blockwright/ClimbLedge-v0`."""

from pathlib import Path

from components.voxels.grid import cell_at
from game.agents import Task, register

LEDGE_HEIGHT = 2
"""One jump clears only one block, so the agent must learn to jump again in the air."""


class ClimbLedge(Task):
    """Climb out of a walled yard."""

    seconds = 20
    generator = "flat"
    mods = (Path(__file__).parents[1] / "mods" / "double_jump",)

    def set_up(self, box, players):
        x, y, z = cell_at(box.position(players[0]))
        reach = box.world.random.randint(2, 4)
        top = y + LEDGE_HEIGHT - 1
        box.blocks.fill((x - 9, y, z - 9), (x + 9, top, z + 9), "bricks")
        box.blocks.fill((x - reach, y, z - reach), (x + reach, top, z + reach), "air")
        box.world.rules.immutable = True  # Otherwise it could dig itself a step.
        self.yard_xs = range(x - reach, x + reach + 1)
        self.yard_zs = range(z - reach, z + reach + 1)

    def reward(self, box, player):
        return 1.0 if self.is_solved(box, player) else -0.001

    def is_solved(self, box, player):
        x, _, z = cell_at(box.position(player))
        return x not in self.yard_xs or z not in self.yard_zs


register(ClimbLedge)
