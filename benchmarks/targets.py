"""What each figure should be, and the figures that compare this game with Luanti."""

from typing import NamedTuple


class Target(NamedTuple):
    limit: float
    at_least: bool = False

    def holds(self, value: float) -> bool:
        return value >= self.limit if self.at_least else value <= self.limit

    def __str__(self) -> str:
        return f"{'≥' if self.at_least else '≤'} {self.limit:,g}"


GENERATION = "Luanti: generation with light, CPU-ms a column"
MESHING = "Meshing in full detail, CPU-ms a column"
RATIOS = {
    "Generation with light, over Luanti's": (
        "Generation with light, CPU-ms a column",
        GENERATION,
        Target(0.25),
    ),
    "Meshing, over Luanti's generation": (MESHING, GENERATION, Target(0.1)),
    "Main-thread CPU at high quality, over that at low": (
        "High quality: main-thread CPU a frame, ms",
        "Low quality: main-thread CPU a frame, ms",
        Target(1.5),
    ),
    "Warm launch, over Luanti's": ("Warm launch to terrain, s", "Luanti: launch to terrain, s", Target(1.5)),
    "The archive's first launch, over a warm one": (
        "The archive's first launch to terrain, s",
        "The archive's warm launch to terrain, s",
        Target(1.5),
    ),
    "World file, over Luanti's": (
        "World file, bytes a column",
        "Luanti: world file, bytes a column",
        Target(0.5),
    ),
    "Memory after 10,000 blocks, over that after 2,500": (
        "Memory after 10,000 blocks, MB",
        "Memory after 2,500 blocks, MB",
        Target(1.05),
    ),
    "Memory after 180 simulated minutes, over that after 30": (
        "Memory after 180 simulated minutes, MB",
        "Memory after 30 simulated minutes, MB",
        Target(1.02),
    ),
    "Memory after 12 minutes in the window, over that after 2": (
        "Memory after 12 minutes in the window, MB",
        "Memory after 2 minutes in the window, MB",
        Target(1.02),
    ),
    "One gate's change, over Mesecons'": (
        "One gate's change, CPU-µs",
        "Mesecons: one gate's change at best, CPU-µs",
        Target(0.1),
    ),
    "A tick with ten times the entities, over that with 1,100": (
        "1,000 creatures and 10,000 items: mean tick, ms",
        "100 creatures and 1,000 items: mean tick, ms",
        Target(10),
    ),
    "Steps with pixels, over Crafter's": (
        "Steps a second with pixels",
        "Crafter: steps a second",
        Target(2, at_least=True),
    ),
    "Steps with voxels, over Crafter's": (
        "Steps a second with voxels",
        "Crafter: steps a second",
        Target(4, at_least=True),
    ),
    "A reset on average, over Crafter's": ("A reset, on average, ms", "Crafter: a reset, ms", Target(0.1)),
    "A reset into a new world, over Crafter's": (
        "A reset into a new world, ms",
        "Crafter: a reset, ms",
        Target(0.1),
    ),
}
TARGETS = {name: target for name, (_, _, target) in RATIOS.items()} | {
    MESHING: Target(1),
    "Frames over Luanti's, low: geometric mean": Target(1.8, at_least=True),
    "Frames over Luanti's, low: worst scene": Target(1.2, at_least=True),
    "Frames over Luanti's, with the horizon: geometric mean": Target(1.3, at_least=True),
    "Frames over Luanti's, with shadows: geometric mean": Target(1.5, at_least=True),
    "Memory over Luanti's: worst scene": Target(1),
    "From arriving to a whole fine horizon, s": Target(5),
    "Memory for a fine horizon, MB": Target(60),
    "Flying with it: longest frame, ms": Target(100),
    "A headless player walking, times real time": Target(20, at_least=True),
    "Taking a snapshot, ms": Target(10),
    "Restoring a snapshot, ms": Target(10),
    "Digests that differ between two runs of 100,000 ticks": Target(0),
    "A Sandbox's objects after 20 minutes, over those after 10": Target(1.02),
    "First launch to terrain, s": Target(15),
    "Warm launch to terrain, s": Target(2.5),
    "Warm launch to the whole of distance 8, s": Target(4),
    "A tick while walking, ms": Target(1.5),
    "A tick in a village at night, ms": Target(1.4),
    "Frames until an edit shows, at worst": Target(2),
    "From saving a mod to its first frame, s": Target(1),
    "Distance 8: main-thread CPU a frame, ms": Target(2),
    "Distance 32: main-thread CPU a frame, ms": Target(4),
    "Distance 32: memory, MB": Target(1000),
    "Flying: 99th-percentile frame, over the median": Target(2),
    "Flying: longest frame, ms": Target(100),
    "Flying: most holes within 4 columns": Target(0),
    "100 creatures and 1,000 items: mean tick, ms": Target(5),
    "A crowded base: an autosave's main-thread CPU, ms": Target(4),
    "Kills that did any harm": Target(0),
    "A 64 x 64 lake drains: longest tick, ms": Target(16),
    "100 TNT: longest tick, ms": Target(16),
    "1,000 clocked gates: CPU-ms added to the mean tick": Target(2),
    "Ready-made setBlock lines a second": Target(50_000, at_least=True),
    "mcpi getBlock calls a second": Target(2000, at_least=True),
    "A million-block setBlocks, s": Target(1),
    "30 players: ticks a second": Target(59.5, at_least=True),
    "30 players: 99th-percentile tick, ms": Target(16),
    "30 players: KB/s at most, all together on known terrain": Target(30),
    "From Join to terrain, s": Target(3),
    "Holding the last minutes: % of a tick's 1/60 s": Target(5),
    "A Sandbox over air starts, ms": Target(20),
}


def ratios(run: dict[str, float]) -> dict[str, float]:
    return {name: run[a] / run[b] for name, (a, b, _) in RATIOS.items() if a in run and b in run}
