"""The commands that open a window."""

from collections.abc import Callable, Sequence
from pathlib import Path

import click

from components import Mode
from game.cli import options
from game.home import home
from game.modding.blame import blaming_mods
from game.modding.loading import load_plan
from game.modding.plan import Plan
from game.saves.file import WorldFile
from game.saves.records import Header, seed_from
from game.screens.context import starting_graphics
from game.settings.file import SettingsFile


def open_game(
    safe_mode: bool, mods: Sequence[Path] = (), world: Callable[[], tuple[WorldFile, Plan]] | None = None
) -> None:
    settings = SettingsFile(home() / "settings.toml", safe_mode)
    with starting_graphics(headless=False):
        from game.screens.app import App

        app = App(settings, mods)
    app.run(world)


@click.command()
@options.world
@options.seed
@options.mode
@options.mods
@click.pass_context
def play(
    context: click.Context, world: Path, seed: str | None, mode: Mode | None, mods: Sequence[Path]
) -> None:
    """Play WORLD, creating it if it is missing."""
    safe_mode = context.find_root().params["safe_mode"]
    mods = () if safe_mode else mods
    # Whatever can be refused is refused before a window opens, and nothing is created until one has.
    with blaming_mods(mods):
        plan = load_plan(mods)
    file = WorldFile(world) if world.exists() else None
    if file:
        header = file.header()
        if (seed is not None and seed_from(seed) != header.seed) or mode not in (None, header.mode):
            click.echo(
                f"{world} already exists, so it keeps its seed {header.seed} and {header.mode} mode.",
                err=True,
            )

    def open_world() -> tuple[WorldFile, Plan]:
        if file is None:
            WorldFile.create(world, Header(seed=seed_from(seed or ""), mode=mode or Mode.SURVIVAL))
        return file or WorldFile(world), plan

    open_game(safe_mode, mods, open_world)
