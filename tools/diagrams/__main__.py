"""`python -m tools.diagrams` writes the diagrams of docs/tour.md."""

from pathlib import Path

from tools.diagrams import chunks, simulation

FOLDER = Path(__file__).parents[2] / "docs" / "diagrams"
DIAGRAMS = (
    simulation.entities,
    simulation.fixed_timestep,
    simulation.swept_aabb,
    chunks.streaming,
    chunks.flood_light,
    chunks.greedy_meshing,
    chunks.culling,
    simulation.prediction,
)


def write_diagrams(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for draw in DIAGRAMS:
        (folder / f"{draw.__name__}.svg").write_text(draw().svg(), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    write_diagrams(FOLDER)
