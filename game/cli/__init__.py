"""The command line, built with click. `main` is the program's entry point.

    play.py      play, join: the commands that open a window
    serve.py     serve: a dedicated server
    replay.py    replay
    worlds.py    new, screenshot
    builds.py    import, export
    new_mod.py   new-mod
    mods.py      mods list, install, remove and pack
    doctor.py    doctor
    options.py   arguments and options that several commands share
    logs.py      logging to the terminal and a file, and crash logs

A command's docstring is its `--help`.
"""

import io
import sys

import click

from components import GameError
from game.cli.builds import export_build, import_build
from game.cli.doctor import doctor
from game.cli.logs import log_to_terminal, with_notes, write_crash_log
from game.cli.mods import mods
from game.cli.new_mod import new_mod
from game.cli.play import join, open_game, play
from game.cli.replay import replay
from game.cli.serve import serve
from game.cli.worlds import new, screenshot


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--safe-mode", is_flag=True, help="Start with the default settings and no mods.")
@click.version_option(None, "--version", package_name="blockwright", message="Blockwright %(version)s")
@click.pass_context
def commands(context: click.Context, safe_mode: bool) -> None:
    """Blockwright, a block-building sandbox. With no command, it opens the title screen.

    WORLD is the name of a world in your data folder, or a path that ends in .world.
    BLOCKWRIGHT_HOME moves that folder.
    """
    if context.invoked_subcommand is None:
        open_game(safe_mode)


for command in (play, serve, join, replay, new, screenshot):
    commands.add_command(command)
for command in (import_build, export_build, new_mod, mods, doctor):
    commands.add_command(command)


def main(program: str = "blockwright") -> None:
    """Run the command in `sys.argv`. A `GameError` prints one message, and a crash writes a crash log."""
    log_to_terminal()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows, output that is redirected is in a code page, which lacks most letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        commands(prog_name=program)
    except GameError as error:
        sys.exit(with_notes(f"Error: {error}", error))
    except Exception as error:
        sys.exit(write_crash_log(error))
