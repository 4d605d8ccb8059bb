"""Note blocks play a note when power comes or they are struck. Using one raises it by a semitone."""

from colorsys import hsv_to_rgb

from components import BlockHit, BlockUsed, PowerChanged
from components.voxels.grid import DOWN, STEPS, Cell, middle_of, moved
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System

NOTES = 25
"""Two octaves, from F sharp. The sounds are recorded at the middle note."""
SEMITONES_PER_OCTAVE = 12
VOLUME = 2.0


@run_if(has_events)
class NoteSystem(System):
    """Reads `PowerChanged`, `BlockUsed` and `BlockHit` for the tag `#plays_notes`. Writes the value `note`.

    The sound is `note_` with the `material` of the block underneath, if there is one, or else `note`.
    """

    def __init__(self) -> None:
        reader = self.world.events.reader
        self.changes = reader(PowerChanged, block="#plays_notes")
        self.uses = reader(BlockUsed, block="#plays_notes")
        self.hits = reader(BlockHit, block="#plays_notes")

    def process(self, dt: float) -> None:
        blocks = self.world.blocks
        struck = [(hit.hit.cell, hit.block) for hit in self.hits]
        struck += [(change.cell, change.block) for change in self.changes if not change.was]
        for use in self.uses:
            if blocks[use.cell] == use.block:
                blocks.data(*use.cell).values["note"] = (self._note(use.cell) + 1) % NOTES
                struck.append((use.cell, use.block))
        for cell, block in struck:
            if blocks[cell] == block:
                self._play(cell)

    def _note(self, cell: Cell) -> int:
        note = self.world.blocks.data(*cell).values.get("note")
        return note % NOTES if isinstance(note, int) else 0

    def _play(self, cell: Cell) -> None:
        world = self.world
        note = self._note(cell)
        under = world.blocks.at(*moved(cell, STEPS[DOWN]))
        instrument = f"note_{under.definition.material}" if under and under.outline else "note"
        sound = instrument if instrument in world.content.sounds else "note"
        pitch = 2 ** ((note - NOTES // 2) / SEMITONES_PER_OCTAVE)
        world.play(sound, middle_of(cell), VOLUME, pitch=pitch)
        color = "#" + bytes(round(255 * part) for part in hsv_to_rgb(note / NOTES, 0.7, 1)).hex()
        world.show.particles(middle_of(cell, 1.2), color=color, count=4, speed=0.6)
