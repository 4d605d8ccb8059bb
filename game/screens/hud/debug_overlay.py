"""The F3 figures: where the player is, what is drawn, and which systems cost most."""

import esper

from components import Hand, Intent, Position
from components.voxels.grid import cell_at, compass_point
from game.saves.saved_world import SavedWorld
from game.screens.play.scene import Scene
from game.screens.ui.canvas import Canvas, Rect

REFRESH = 0.5
"""Seconds. Changing a line of text costs more than most systems do."""
COSTLIEST = 14
SIZE, LINE, BACKING = 7, 9.5, (20, 15, 13, 170)


class DebugOverlay:
    """Draws two columns of figures. The scene's simulation must be active."""

    def __init__(self, scene: Scene, saved: SavedWorld | None) -> None:
        """A guest has no `saved` world."""
        self._scene, self._saved = scene, saved
        if saved:
            saved.mods.faults.seconds.clear()
        self._frames, self._seconds = 0, 0.0
        self._facts: list[str] = []
        self._times: list[tuple[str, str]] = []

    def draw(self, canvas: Canvas, dt: float) -> None:
        self._frames, self._seconds = self._frames + 1, self._seconds + dt
        if self._seconds >= REFRESH or not self._facts:
            self._refresh()
        canvas.box(
            Rect(2, 2, max(canvas.measure(f, SIZE) for f in self._facts) + 8, len(self._facts) * LINE + 5),
            BACKING,
        )
        for row, fact in enumerate(self._facts):
            canvas.text(fact, 6, 9 + row * LINE, size=SIZE)
        canvas.box(Rect(canvas.width - 122, 2, 120, len(self._times) * LINE + 5), BACKING)
        for row, (name, cost) in enumerate(self._times):
            canvas.text(name, canvas.width - 118, 9 + row * LINE, size=SIZE)
            canvas.text(cost, canvas.width - 6, 9 + row * LINE, align="right", size=SIZE)

    def _refresh(self) -> None:
        simulation, player = self._scene.simulation, self._scene.viewer
        world, terrain = simulation.world, self._scene.rendering.renderer.terrain
        feet, intent = (
            esper.component_for_entity(player, Position).value,
            esper.component_for_entity(player, Intent),
        )
        target = esper.component_for_entity(player, Hand).target
        block = target and world.blocks.at(*target.cell)
        sky, glow = world.blocks.light(*cell_at(feet)) or ("?", "?")
        self._facts = [
            f"{self._frames / max(self._seconds, 1e-3):.0f} frames a second",
            f"x {feet.x:.1f}   y {feet.y:.1f}   z {feet.z:.1f}",
            f"Facing {compass_point(intent.yaw)}, yaw {round(intent.yaw) % 360}, pitch {intent.pitch:.0f}",
            f"Light: sky {sky}, block {glow}",
            f"Day {world.clock.day + 1}, {int(world.clock.hour):02}:{int(world.clock.hour % 1 * 60):02}",
            f"Seed {self._saved.header.seed}" if self._saved else "A guest",
            f"Columns: {len(world.blocks.chunks)} loaded, {len(terrain.columns)} meshed",
            f"{terrain.quads_drawn:,} quads in {terrain.draw_calls} draws",
            f"Looking at {block.key} {target.cell}" if target and block else "Looking at nothing",
        ]
        costs = [
            (each.milliseconds / each.entry.every, type(each.system).__name__)
            for each in simulation.schedule.running
        ]
        self._times = [
            (name.removesuffix("System")[:18], f"{cost:.2f} ms")
            for cost, name in sorted(costs, reverse=True)[:COSTLIEST]
        ]
        if self._saved:
            for mod in self._saved.mods.loaded:
                cost = self._saved.mods.faults.seconds.pop(mod, 0.0) * 1000 / self._frames
                self._times.append((f"Mod {mod}"[:18], f"{cost:.2f} ms"))
        self._frames, self._seconds = 0, 0.0
