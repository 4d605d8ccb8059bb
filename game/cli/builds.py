"""The commands that move builds in and out of a world."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import click

from components import GameError
from components.voxels.grid import Cell
from game.builds import transfer
from game.cli import options
from game.commands.building import place
from game.editing.boxes import CellBox
from game.editing.editor import Editor, T, Work
from game.editing.jobs import finish
from game.modding.discovery import ModChoice
from game.saves.saved_world import SavedWorld
from game.world_file.file import WorldFile

STEPS = 100


@click.command("import")
@options.world
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--at", nargs=3, type=int, required=True, metavar="X Y Z", help="Where its lowest corner goes.")
@options.mods
def import_build(world: Path, file: Path, at: Cell, mods: Sequence[Path]) -> None:
    """Put a .schem, .litematic, .schematic or .vox FILE into WORLD."""
    with _opened(world, mods, may_change=True) as saved:
        imported = transfer.load(file, saved.simulation.world.content)
        _with_progress(place(imported, file, at, Editor(saved.simulation.world), saved.header), "Importing")
        saved.save()
    click.echo("\n  ".join("".join(filter(str.isprintable, line)) for line in imported.summary(file.name)))


@click.command("export")
@options.world
@click.argument("out", metavar="OUT.schem", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--box", nargs=6, type=int, required=True, metavar="X Y Z X Y Z", help="Two opposite corners.")
@options.mods
def export_build(
    world: Path, out: Path, box: tuple[int, int, int, int, int, int], mods: Sequence[Path]
) -> None:
    """Save a box of WORLD as a Sponge schematic. An existing file is never replaced."""
    if out.suffix.lower() != ".schem":
        raise click.BadParameter("its name must end in .schem", param_hint="OUT")
    if out.exists():
        raise GameError(f"{out} already exists. Choose another name, or delete it first.")
    cells = CellBox.between(box[:3], box[3:]).checked()
    with _opened(world, mods, may_change=False) as saved:
        ids = _with_progress(Editor(saved.simulation.world).read(cells), "Exporting")
        transfer.save(out, ids, saved.simulation.world.content)
    click.echo(f"Saved {cells} as {click.format_filename(out)}.")


@contextmanager
def _opened(world: Path, mods: Sequence[Path], may_change: bool) -> Iterator[SavedWorld]:
    with (
        closing(WorldFile(world, may_change=may_change)) as file,
        closing(SavedWorld(file, ModChoice(mods), threads=0, view_distance=0)) as saved,
        saved.simulation.active(),
    ):
        yield saved


def _with_progress(work: Work[T], label: str) -> T:
    with click.progressbar(length=STEPS, label=label, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        return finish(work, lambda share: bar.update(round(share * STEPS) - bar.pos))
