"""The `play` and `join` commands, which open the game's window."""

from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

import click

from components import Mode
from game.cli import options
from game.cli.logs import log_to_file
from game.engine.warm_up import FIRST_STAGES, LATER_STAGES, STAGES, WarmUp
from game.modding.discovery import ModChoice
from game.network.client.request import JoinRequest
from game.process.gc_tuning import tune_for_loading
from game.process.paths import home
from game.replays.file import check_can_record
from game.screens.window.context import starting_graphics
from game.settings.file import SettingsFile
from game.world_file.backups import open_or_name_backup
from game.world_file.file import WorldFile
from game.world_file.records import Header, seed_from


def open_game(
    safe_mode: bool,
    mods: Sequence[Path] = (),
    world: Callable[[], WorldFile] | JoinRequest | Path | None = None,
    scripting: int | None = None,
    record: Path | None = None,
) -> None:
    """Open the window, and run the game until it is closed.

    `world` is a function that opens a world file, a host to join, a recording, or None for the title screen.
    `scripting` is the port to listen for scripts on, if any, and `record` is a file to record `world` in.
    """
    tune_for_loading()
    log_to_file()
    settings = SettingsFile(home() / "settings.toml", safe_mode)
    # The warm-up starts first, so that the kernels load or compile while the window opens.
    # A recording cannot begin until they are all ready.
    with closing(WarmUp(STAGES) if record else WarmUp(FIRST_STAGES, LATER_STAGES)) as warm_up:
        with starting_graphics(headless=False):
            # Imported here, because it loads OpenGL, which the other commands must be able to run without.
            from game.screens.app import App

            app = App(settings, ModChoice(() if safe_mode else mods, only_given=safe_mode), warm_up)
        app.run(world, scripting, record)


@click.command()
@options.world
@options.seed
@options.mode
@options.mods
@options.scripting
@options.record
@click.pass_context
def play(
    context: click.Context,
    world: Path,
    seed: str | None,
    mode: Mode | None,
    mods: Sequence[Path],
    scripting: int | None,
    record: Path | None,
) -> None:
    """Play WORLD, creating it if it is missing."""
    if record:
        check_can_record(record)
    safe_mode = context.find_root().params["safe_mode"]
    open_game(safe_mode, mods, world_opener(world, seed, mode), scripting, record)


@click.command()
@click.argument("address", metavar="HOST[:PORT]")
@click.option("--name", help="What others see you as. By default, the last that you used.")
@click.option("--code", default="", help="The host's join code. It is needed only the first time.")
@options.scripting
@click.pass_context
def join(context: click.Context, address: str, name: str | None, code: str, scripting: int | None) -> None:
    """Play in a world that another computer hosts."""
    from game.network.client.joining import check_can_join
    from game.network.client.keyring import read_keyring

    name = name or read_keyring().name
    if not name:
        raise click.UsageError("Say what you are called, with --name NAME.")
    invitation = JoinRequest(address, name, code)
    check_can_join(invitation)
    open_game(context.find_root().params["safe_mode"], (), invitation, scripting)


def world_opener(world: Path, seed: str | None, mode: Mode | None) -> Callable[[], WorldFile]:
    """Return a function that opens a world file, creating it first if it is missing.

    An existing file is opened now, so that any error is reported before a window appears. A new one is not
    created until the function is called, so that a window that fails to open leaves no world behind.
    """
    file = open_or_name_backup(world) if world.exists() else None
    if file:
        header = file.header()
        other_seed = seed is not None and seed_from(seed) != header.seed
        other_mode = mode is not None and mode != header.mode
        if other_seed or other_mode:
            click.echo(
                f"{world} already exists, so it keeps its seed {header.seed} and {header.mode} mode.",
                err=True,
            )

    def open_world() -> WorldFile:
        if file is None:
            WorldFile.create(world, Header(seed=seed_from(seed or ""), mode=mode or Mode.SURVIVAL))
        return file or WorldFile(world)

    return open_world
