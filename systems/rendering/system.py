"""Drawing the world through OpenGL 3.3. Importing this package alone loads no GL."""

from dataclasses import dataclass

import esper

from components import Camera, ChunkMesh, ColumnUnloaded, ContentChanged
from components.ecs import affecting_only
from components.events.builtin import ColumnMeshed
from systems.core.system import System

UPLOADS_PER_FRAME = 24


@dataclass(slots=True)
class Display:
    """What is drawn to. Whoever provides it keeps a GL context current, and its framebuffer bound."""

    width: int
    height: int
    brightness: float = 0.5
    """How much can be seen with no light at all, from 0 to 1."""


class RenderSystem(System):
    """Reads `Camera` and whatever can be seen. Moves each `ChunkMesh` to the GPU, and draws."""

    def __init__(self, display: Display) -> None:
        from systems.rendering.renderer import Renderer

        self.renderer = Renderer(self.world, display)
        self.meshes = self.world.events.reader(ColumnMeshed)
        self.reloads = self.world.events.reader(ContentChanged)
        self.unloads = self.world.events.reader(ColumnUnloaded)

    @property
    def pending(self) -> int:
        return len(self.meshes.queue)

    def process(self, dt: float) -> None:
        self.upload()
        for entity, camera in esper.get_component(Camera):
            self.renderer.draw(entity, camera, dt)

    def upload(self) -> None:
        """Take a frame's share of the new meshes, those that show an edit first."""
        if self.reloads.any():
            self.renderer.load_art()
        for unload in self.unloads:
            self.renderer.terrain.remove(unload.key)
        waiting = sorted(self.meshes, key=lambda meshed: not meshed.by_edit)
        self.meshes.queue.extend(waiting[UPLOADS_PER_FRAME:])
        for meshed in waiting[:UPLOADS_PER_FRAME]:
            chunk = self.world.blocks.chunks.get(meshed.key)
            with affecting_only([ChunkMesh]):
                mesh = esper.try_remove_component(chunk.entity, ChunkMesh) if chunk else None
            if mesh:
                self.renderer.terrain.put(meshed.key, mesh)

    def close(self) -> None:
        self.renderer.close()
