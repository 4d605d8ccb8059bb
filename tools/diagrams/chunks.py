"""Diagrams of the voxel engine: streaming, light, meshing and culling."""

from itertools import product

import esper
import numpy as np
from pyglm import glm

from components import Camera, Chunk, ChunkMesh, Viewer
from components.chunk import MAX_LIGHT
from components.voxels.grid import SIZE, UP, ColumnKey
from game.testing import Sandbox
from systems import LightingSystem, MeshingSystem, StreamingSystem
from systems.rendering.culling import COUNT, FIRST, TerrainCuller
from systems.rendering.frustum import CullingView, frustum_planes
from systems.shared.chunks.block_models import models_of
from systems.shared.chunks.quads import FACE_BITS, SIZE_SHIFT, X_SHIFT, Z_SHIFT
from tools.diagrams.drawing import (
    FAINT,
    GREEN,
    INK,
    PALE_BLUE,
    PALE_GOLD,
    PALE_GREEN,
    PAPER,
    STONE,
    Drawing,
    Point,
)

VIEW_COLUMNS = 7
CAVE = """
....................
....................
###.################
###.################
##.......###......##
##...............t##
####################
"""
"""From the side. The torch is at t."""


def streaming() -> Drawing:
    """From above: how far each column round a player has got."""
    drawing, side = Drawing(760, 320), 19
    with Sandbox([StreamingSystem, LightingSystem, MeshingSystem], generator="flat") as box:
        player = box.add_player(at=(8, 64, 8))
        box.get(player, Viewer).distance = 5
        esper.add_component(player, Camera())
        box.settle()
        for (x, z), chunk in sorted(box.world.blocks.chunks.items()):
            if esper.has_component(chunk.entity, ChunkMesh):
                color = GREEN
            elif chunk.light:
                color = PALE_GOLD
            else:
                color = PALE_BLUE
            drawing.box((180 + (x - 0.5) * side, 160 + (z - 0.5) * side), side, side, color, PAPER)
    drawing.dot((180, 160))
    drawing.key(
        (370, 110),
        {
            GREEN: "Meshed: its eight neighbours are lit",
            PALE_GOLD: "Lit: its eight neighbours are loaded",
            PALE_BLUE: "Loaded: it has blocks",
        },
    )
    drawing.text((370, 205), "Each square is a column of 16 x 16 blocks.", "start")
    return drawing


def flood_light() -> Drawing:
    """From the side: the level of light in each cell of a cave with a shaft and a torch."""
    drawing, side = Drawing(760, 300), 36
    rows = CAVE.split()
    cells = {(x, row): mark for row, marks in enumerate(rows) for x, mark in enumerate(marks)}
    with Sandbox([LightingSystem]) as box:
        top = len(rows)
        box.blocks.fill((-1, 0, -1), (len(rows[0]), top - 2, 1), "stone")
        for (x, row), mark in cells.items():
            box.blocks[x, top - row, 0] = {"#": "stone", ".": "air", "t": "torch"}[mark]
        for (x, row), mark in cells.items():
            corner, middle = (
                (20 + x * side, 12 + row * side),
                (20 + (x + 0.5) * side, 12 + (row + 0.5) * side),
            )
            if mark == "#":
                drawing.box(corner, side, side, STONE, PAPER)
                continue
            sky, torch = box.blocks.light(x, top - row, 0)
            level = max(sky, torch)
            hue = "#7ab6f0" if sky >= torch else "#f2b632"
            drawing.box(corner, side, side, INK)
            drawing.box(corner, side, side, f"{hue}{255 * level // MAX_LIGHT:02x}", PAPER)
            drawing.text(middle, str(level), color=INK if level > 10 else PAPER)
    drawing.text(
        (20, 282),
        "Blue is sky light, which falls undimmed. Gold is the torch's. Each step sideways costs one level.",
        "start",
    )
    return drawing


def greedy_meshing() -> Drawing:
    """From above: the top faces of a floor, one for each block and then merged."""
    drawing, side = Drawing(760, 330), 17
    colors = {"grass_block": PALE_GREEN, "sand": PALE_GOLD, "stone": FAINT}
    with Sandbox([LightingSystem, MeshingSystem]) as box:
        box.blocks.fill((0, 10, 0), (15, 10, 15), "grass_block")
        box.blocks.fill((9, 10, 2), (15, 10, 6), "sand")
        box.blocks.fill((2, 10, 9), (5, 10, 12), "stone")
        box.blocks.fill((4, 10, 12), (11, 10, 13), "stone")
        box.settle()
        for x, z in product(range(SIZE), repeat=2):
            block = box.blocks[x, 10, z] or "air"
            drawing.box((70 + x * side, 16 + z * side), side, side, colors[block], STONE)
        models, tops = models_of(box.world.content), 0
        for place, face_word, _, _ in box.get(box.world.blocks.chunks[0, 0].entity, ChunkMesh).quads.tolist():
            face = face_word % (1 << FACE_BITS)
            if models.faces[face].direction != UP:
                continue
            x, z = (place >> X_SHIFT) % SIZE, (place >> Z_SHIFT) % SIZE
            # The size along x, y and z takes four bits each, and is stored less one.
            width, depth = (place >> SIZE_SHIFT) % SIZE + 1, (place >> SIZE_SHIFT + 8) % SIZE + 1
            corner = 420 + x * side, 16 + z * side
            drawing.box(corner, width * side, depth * side, colors[models.owners[face].name], INK)
            tops += 1
    drawing.text((70 + 8 * side, 308), f"{SIZE * SIZE} faces")
    drawing.text((420 + 8 * side, 308), f"{tops} quads")
    return drawing


def culling() -> Drawing:
    """From above: the columns of real land that the culler finds quads to draw in, looking east."""
    drawing, side = Drawing(760, 320), 19
    with Sandbox([StreamingSystem, LightingSystem, MeshingSystem], seed=42) as box:
        player = box.add_player()
        box.get(player, Viewer).distance = VIEW_COLUMNS
        esper.add_component(player, Camera())
        box.settle()
        eye = box.position(player) + glm.dvec3(0, 1.6, 0)
        meshes = {chunk.key: mesh for _, (chunk, mesh) in esper.get_components(Chunk, ChunkMesh)}

    culler, owners = TerrainCuller(), list[ColumnKey]()
    for key, mesh in meshes.items():
        culler.put(key, mesh, first_quad=len(owners))
        owners += [key] * len(mesh.quads)
    looking_east = glm.lookAt(glm.vec3(), glm.vec3(1, 0, 0), glm.vec3(0, 1, 0))
    planes = frustum_planes(glm.perspective(glm.radians(90), 1, 0.1, 1000) * looking_east)
    distance = VIEW_COLUMNS * SIZE
    runs = np.hstack(culler.cull(CullingView(eye, planes, distance, distance)))
    seen = {owners[first] for first in runs[FIRST]}

    def on_paper(x: float, z: float) -> Point:
        return 180 + (x - eye.x / SIZE) * side, 160 + (z - eye.z / SIZE) * side

    for key in sorted(meshes):
        drawing.box(on_paper(*key), side, side, GREEN if key in seen else FAINT, PAPER)
    drawing.line((180 + 140, 160 - 140), (180, 160), (180 + 140, 160 + 140))
    drawing.dot((180, 160))
    drawing.key(
        (390, 110), {GREEN: "Some of its quads are drawn", FAINT: "Outside the frustum, or lost in the fog"}
    )
    drawing.text((390, 180), "Leaving out caves and back faces as well,", "start")
    drawing.text((390, 200), f"{runs[COUNT].sum() / len(owners):.0%} of all the quads are drawn.", "start")
    return drawing
