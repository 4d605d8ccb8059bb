"""Power flows through circuits. `circuits.py` keeps a board of them, and `stepping.py` runs it."""

from components import ColumnLoaded, ColumnUnloaded, ContentChanged, PistonMoved
from components.events.builtin import BlockDataAdded, ColumnEdited
from components.events.carts import DetectionChanged
from components.events.circuits import CircuitWritten
from components.voxels.grid import SIZE
from systems.circuits.power.board import section_of
from systems.circuits.power.circuits import Circuits
from systems.core.kernel import AWAITED
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System

PACKAGE = "systems.circuits"


@run_if(has_events, lambda self: self.circuits.has_board or self.circuits.is_out_of_date)
class PowerSystem(System):
    """Reads the events of columns, and `PistonMoved`. Writes the states of parts, and `Chunk.signals`.

    Emits `PowerChanged` and `StatesSwitched`.
    """

    def __init__(self) -> None:
        reader = self.world.events.reader
        self.loads = reader(ColumnLoaded)
        self.unloads = reader(ColumnUnloaded)
        self.edits = reader(ColumnEdited)
        self.written = reader(CircuitWritten)
        self.new_data = reader(BlockDataAdded)
        self.detections = reader(DetectionChanged)
        self.reloads = reader(ContentChanged)
        self.strokes = reader(PistonMoved)
        self.circuits = Circuits(self.world)

    def process(self, dt: float) -> None:
        if PACKAGE in AWAITED:
            return  # The events wait in their readers, and the circuits stand as they were saved.
        if self._has_news() or self.circuits.is_out_of_date:
            self._follow_world()
        self.circuits.tick()

    def store_pending(self) -> None:
        if PACKAGE not in AWAITED:
            self._follow_world()
            self.circuits.store()

    def close(self) -> None:
        self.circuits.gauges.close()

    def _has_news(self) -> bool:
        of_columns = self.loads.queue or self.unloads.queue or self.edits.queue or self.reloads.queue
        of_parts = self.written.queue or self.new_data.queue or self.detections.queue or self.strokes.queue
        return bool(of_columns or of_parts)

    def _follow_world(self) -> None:
        circuits = self.circuits
        unloaded = {unload.key for unload in self.unloads}
        if self.reloads.any() or circuits.is_spoilt_by(unloaded):
            # The world has all the state as of the last whole step, so the board can simply be made again.
            if not circuits.busy:
                circuits.unload(unloaded)
                circuits.store()
            self.close()
            circuits = self.circuits = Circuits(self.world)
        circuits.unload(unloaded)
        if circuits.busy:
            return  # The other events wait in their readers.
        edited = {
            (edit.key[0], section, edit.key[1])
            for edit in self.edits
            if edit.low != edit.high or circuits.is_concerned_with(edit.low)
            for section in range(edit.low[1] // SIZE, edit.high[1] // SIZE + 1)
        }
        for changed in [each.cell for each in self.new_data] + [each.cell for each in self.detections]:
            for cell, comparator in circuits.gauges.watched_in(section_of(changed)):
                if cell == changed:
                    circuits.gauges.add(comparator)
        circuits.follow({load.key for load in self.loads}, edited)
        circuits.pulse_observers([cell for stroke in self.strokes for cell in stroke.load])
        for box in self.written:
            circuits.restart(box.low, box.high)
