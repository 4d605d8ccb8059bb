"""The sensor that takes a picture from a player's eyes."""

import numpy as np
from pyglm import glm

from components import Content, Hand, Intent, Sky
from components.ecs import components_by_type, switched_to
from components.voxels.grid import SIZE, cell_at
from game.agents.observations.grid import MAX_REACH, WRAP, LocalGrid
from game.agents.observations.image.ambience import AmbienceMeter
from game.agents.observations.image.batch import FIGURE_PIXEL, NOWHERE, WORKSPACE, Scene
from game.agents.observations.image.casting import cast_rays
from game.agents.observations.image.empty_boxes import NO_BOX, OCTANTS
from game.agents.observations.image.face_table import NO_FLUID, FaceTable
from game.agents.observations.image.figure_casting import cast_at_figures
from game.agents.observations.image.figures import Figures
from game.agents.observations.image.view import pixel_rays, pixel_size_for, view_from
from game.agents.observations.sensor import Field, Observation
from systems.core.world import World
from systems.rendering.images import CRACK_TEXTURES
from systems.shared.physics.raycast import eye_of

MAX_SIDE = 2048
MIN_FIELD_OF_VIEW, MAX_FIELD_OF_VIEW = 10, 150


class ImageSensor:
    """Sees an `image`, [row, column, red or green or blue], and the `depth` of each pixel.

    `size` is the width and height in pixels, `distance` how many blocks can be seen, and `field_of_view`
    is vertical, in degrees. Depth is the distance in blocks to the first thing that cannot be seen through,
    and is `distance` where there is nothing.
    """

    def __init__(
        self, size: tuple[int, int] = (64, 64), distance: int = 32, field_of_view: float = 70
    ) -> None:
        is_pair = isinstance(size, tuple | list) and len(size) == 2
        if not is_pair or not all(isinstance(side, int) and 1 <= side <= MAX_SIDE for side in size):
            raise ValueError(f"size is a width and a height, each from 1 to {MAX_SIDE} pixels, not {size!r}")
        if not isinstance(distance, int) or not 1 <= distance <= MAX_REACH:
            raise ValueError(f"distance is a whole number of blocks from 1 to {MAX_REACH}, not {distance!r}")
        if not MIN_FIELD_OF_VIEW <= field_of_view <= MAX_FIELD_OF_VIEW:
            limits = f"from {MIN_FIELD_OF_VIEW} to {MAX_FIELD_OF_VIEW} degrees"
            raise ValueError(f"field_of_view is {limits}, not {field_of_view!r}")
        self.size = width, height = size[0], size[1]
        self.distance = distance
        self.fields = {
            "image": Field(0, 255, (height, width, 3), np.uint8),
            "depth": Field(0, distance, (height, width), np.float32),
        }
        self._pixel_size = pixel_size_for(height, field_of_view)
        self._rays = pixel_rays(width, height, self._pixel_size)
        self._figure_pixels = np.zeros(width * height, FIGURE_PIXEL)
        self._workspace = np.zeros(1, WORKSPACE)
        self._meter = AmbienceMeter()
        self._boxes = np.zeros((OCTANTS, WRAP, WRAP, WRAP), np.uint8)
        self._content_seen: tuple[object, int] = None, 0
        self._start_with(Content())

    def observe(self, world: World, player: int) -> Observation:
        self._follow(world.content)
        with switched_to(world.esper_world):
            parts = components_by_type(player)
            eye, intent = eye_of(player), parts[Intent]
            view = view_from(eye, intent.yaw, intent.pitch, self._pixel_size, float(self.distance))
            ambience = self._meter.measure(world, player, parts.get(Sky), eye, view.distance)
            figures, figure_parts = self._figures.in_view(world, player, eye, view, self.size)
        scene = self._scene(world, eye, parts.get(Hand))
        if ambience.fluid and not scene.kinds[ambience.fluid]["fluid"]:
            ambience = ambience._replace(fluid=NO_FLUID)  # A fluid that is not a cube is like any block.
        image = np.empty(self.fields["image"].shape, np.uint8)
        depth = np.full(self.fields["depth"].shape, self.distance, np.float32)
        if len(figures):
            cast_at_figures(scene, view, figures, figure_parts, self._rays, depth)
        cast_rays(scene, view, ambience, self._rays, self._workspace, image.ravel(), depth.ravel())
        return {"image": image, "depth": depth}

    def _start_with(self, content: Content) -> None:
        self._table = FaceTable(content)
        self._figures = Figures(content, self._table)
        self._grid = LocalGrid()

    def _follow(self, content: Content) -> None:
        """Keep the faces that have been made so far, unless this content looks different."""
        blocks, states = self._content_seen
        # Another world, or a reload of mods, has another dict of blocks. A placeholder adds a state.
        if content.blocks is not blocks or len(content.states) != states:
            self._content_seen = content.blocks, len(content.states)
            if not self._table.suits(content):
                self._start_with(content)

    def _scene(self, world: World, eye: glm.dvec3, hand: Hand | None) -> Scene:
        grid, table = self._grid, self._table
        # However short the view, smooth lighting reads the cells beside those that are near.
        for section in grid.update(world.blocks, cell_at(eye), max(self.distance, SIZE)):
            self._boxes[:, *section] = NO_BOX
            table.add_blocks(np.flatnonzero(np.bincount(grid.blocks[section].ravel())).tolist())
        cracked_place, crack_face = NOWHERE, 0
        if hand and hand.target and hand.progress:
            x, y, z = hand.target.cell
            cracked_place = int(np.ravel_multi_index((y, z, x), grid.blocks.shape, mode="wrap"))
            stage = min(int(hand.progress * len(CRACK_TEXTURES)), len(CRACK_TEXTURES) - 1)
            crack_face = table.of_picture(CRACK_TEXTURES[stage])
        return Scene(
            grid.blocks.ravel(),
            grid.light.ravel(),
            self._boxes.ravel(),
            table.blocks,
            table.faces,
            table.texels,
            self._figure_pixels,
            self._meter.light_shares,
            cracked_place,
            crack_face,
        )
