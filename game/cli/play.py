"""The commands that open a window."""

from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

import click

from components import Mode
from game.cli import options
from game.cli.logs import keep_a_log
from game.engine.warm_up import WarmUp
from game.modding.discovery import ModChoice
from game.network.client.joining import Invitation, knock
from game.network.client.keyring import read_keyring
from game.process.paths import home
from game.screens.window.context import starting_graphics
from game.settings.file import SettingsFile
from game.world_file.file import WorldFile
from game.world_file.records import Header, seed_from


def open_game(
    safe_mode: bool,
    mods: Sequence[Path] = (),
    world: Callable[[], WorldFile] | Invitation | None = None,
    scripting: int | None = None,
) -> None:
    keep_a_log()
    settings = SettingsFile(home() / "settings.toml", safe_mode)
    # First, so that the kernels load or compile while the window opens.
    with closing(WarmUp()) as warm_up:
        with starting_graphics(headless=False):
            from game.screens.app import App

            app = App(settings, ModChoice(() if safe_mode else mods, only_given=safe_mode), warm_up)
        app.run(world, scripting)


@click.command()
@options.world
@options.seed
@options.mode
@options.mods
@options.scripting
@click.pass_context
def play(
    context: click.Context,
    world: Path,
    seed: str | None,
    mode: Mode | None,
    mods: Sequence[Path],
    scripting: int | None,
) -> None:
    """Play WORLD, creating it if it is missing."""
    open_game(context.find_root().params["safe_mode"], mods, world_opener(world, seed, mode), scripting)


@click.command()
@click.argument("address", metavar="HOST[:PORT]")
@click.option("--name", help="What others see you as. By default, the last that you used.")
@click.option("--code", default="", help="The host's join code. It is needed only the first time.")
@options.scripting
@click.pass_context
def join(context: click.Context, address: str, name: str | None, code: str, scripting: int | None) -> None:
    """Play in a world that another computer hosts."""
    if not (name := name or read_keyring().name):
        raise click.UsageError("Say what you are called, with --name NAME.")
    knock(invitation := Invitation(address, name, code))
    open_game(context.find_root().params["safe_mode"], (), invitation, scripting)


def world_opener(world: Path, seed: str | None, mode: Mode | None) -> Callable[[], WorldFile]:
    """Whatever can be refused is refused now, before a window opens. Nothing is created until the call."""
    file = WorldFile(world) if world.exists() else None
    if file:
        header = file.header()
        if (seed is not None and seed_from(seed) != header.seed) or mode not in (None, header.mode):
            click.echo(
                f"{world} already exists, so it keeps its seed {header.seed} and {header.mode} mode.",
                err=True,
            )

    def open_world() -> WorldFile:
        if file is None:
            WorldFile.create(world, Header(seed=seed_from(seed or ""), mode=mode or Mode.SURVIVAL))
        return file or WorldFile(world)

    return open_world
