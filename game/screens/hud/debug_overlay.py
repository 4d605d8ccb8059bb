"""The debug overlay that F3 shows: where the player is, what is drawn, and which systems cost most."""

import esper

from components import Hand, Intent, Phrase, Position
from components.voxels.grid import cell_at, compass_point
from game.saves.saved_world import SavedWorld
from game.screens.play.scene import Scene
from game.screens.ui.canvas import LINE_HEIGHT, Canvas, Rect

REFRESH_SECONDS = 0.5
"""The text is kept this long, so that its numbers can be read."""
MAX_SYSTEMS_LISTED = 14
MAX_NAME_CHARACTERS = 18
# These are in the canvas's units.
MARGIN, PADDING = 2, 4
FIRST_LINE_Y = 11
TIMINGS_WIDTH = 140
BACKGROUND = (20, 15, 13, 170)
COMPASS_NAMES = {
    "north": Phrase("north"),
    "east": Phrase("east"),
    "south": Phrase("south"),
    "west": Phrase("west"),
}


class DebugOverlay:
    """Draws facts on the left and timings on the right. The scene's simulation must be active."""

    def __init__(self, scene: Scene, saved: SavedWorld | None) -> None:
        """A guest has no `saved` world."""
        self._scene = scene
        self._saved = saved
        if saved:
            saved.mods.faults.seconds.clear()  # Forget the time that the mods took while this was hidden.
        self._frames = 0
        self._seconds = 0.0
        """Both are counted from the last refresh."""
        self._facts: list[str] = []
        self._timings: list[tuple[str, str]] = []

    def draw(self, canvas: Canvas, dt: float, with_timings: bool) -> list[Rect]:
        """Returns the rectangles that it covers."""
        self._frames += 1
        self._seconds += dt
        if self._seconds >= REFRESH_SECONDS or not self._facts:
            self._facts = self._read_facts()
            self._timings = self._read_timings()
            self._frames = 0
            self._seconds = 0.0

        facts_width = max(canvas.measure(fact) for fact in self._facts) + 2 * PADDING
        facts = Rect(MARGIN, MARGIN, facts_width, _panel_height(len(self._facts)))
        canvas.box(facts, BACKGROUND)
        for row, fact in enumerate(self._facts):
            canvas.text(fact, MARGIN + PADDING, FIRST_LINE_Y + row * LINE_HEIGHT)
        if not with_timings:
            return [facts]

        right = canvas.width - MARGIN
        left = right - TIMINGS_WIDTH
        timings = Rect(left, MARGIN, TIMINGS_WIDTH, _panel_height(len(self._timings)))
        canvas.box(timings, BACKGROUND)
        for row, (name, cost) in enumerate(self._timings):
            y = FIRST_LINE_Y + row * LINE_HEIGHT
            canvas.text(name, left + PADDING, y)
            canvas.text(cost, right - PADDING, y, align="right")
        return [facts, timings]

    def _read_facts(self) -> list[str]:
        world, player, report = self._scene.simulation.world, self._scene.viewer, self._scene.report
        feet = esper.component_for_entity(player, Position).value
        intent = esper.component_for_entity(player, Intent)
        target = esper.component_for_entity(player, Hand).target
        block = target and world.blocks.at(*target.cell)
        sky_light, block_light = world.blocks.light(*cell_at(feet)) or ("?", "?")
        x, y, z = (f"{part:.1f}" for part in feet)
        facing = COMPASS_NAMES[compass_point(intent.yaw)]
        looking_at = Phrase("Looking at nothing")
        if target and block:
            looking_at = Phrase("Looking at {block} {cell}", block=block.key, cell=target.cell)
        return [
            Phrase("Frames a second: {rate}", rate=round(self._frames / max(self._seconds, 1e-3))),
            f"x {x}   y {y}   z {z}",
            Phrase(
                "Facing {way}, yaw {yaw}, pitch {pitch}",
                way=facing,
                yaw=round(intent.yaw) % 360,
                pitch=round(intent.pitch),
            ),
            Phrase("Light: sky {sky}, block {block}", sky=sky_light, block=block_light),
            Phrase(
                "Day {day}, {time}",
                day=world.clock.day + 1,
                time=f"{int(world.clock.hour):02}:{int(world.clock.hour % 1 * 60):02}",
            ),
            Phrase("Seed {seed}", seed=str(self._saved.header.seed)) if self._saved else Phrase("A guest"),
            Phrase(
                "Columns: {loaded} loaded, {meshed} meshed",
                loaded=len(world.blocks.chunks),
                meshed=len(report.columns),
            ),
            Phrase(
                "Quads: {quads}. Draw calls: {calls}",
                quads=f"{report.quads_drawn:,}",
                calls=report.draw_calls,
            ),
            looking_at,
        ]

    def _read_timings(self) -> list[tuple[str, str]]:
        """A name and a time for each of the costliest systems, and then for each mod."""
        costs = [
            (each.milliseconds / each.entry.every, type(each.system).__name__)
            for each in self._scene.simulation.schedule.running
        ]
        costliest = sorted(costs, reverse=True)[:MAX_SYSTEMS_LISTED]
        rows = [(name.removesuffix("System"), milliseconds) for milliseconds, name in costliest]
        if self._saved:
            for mod in self._saved.mods.loaded:
                milliseconds = self._saved.mods.faults.seconds.pop(mod, 0.0) * 1000 / self._frames
                rows.append((Phrase("Mod {mod}", mod=mod), milliseconds))
        return [(name[:MAX_NAME_CHARACTERS], f"{milliseconds:.2f} ms") for name, milliseconds in rows]


def _panel_height(lines: int) -> float:
    return lines * LINE_HEIGHT + 5
