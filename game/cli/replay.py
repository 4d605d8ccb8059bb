"""The `replay` command: watching a recording, checking it, or making a test or a world of it."""

import sys
import traceback
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from components.rules import TICKS_PER_SECOND
from game.cli import options
from game.cli.play import open_game
from game.modding.discovery import ModChoice
from game.replays.file import RecordingFile, replays_folder
from game.replays.starting_world import extract_world
from game.world_file.library import locate

if TYPE_CHECKING:
    from game.replays.playback import Divergence, Playback

MAX_PARTS_SHOWN = 8


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--check", is_flag=True, help="Play it with no window, and say whether it goes as it did.")
@click.option("--to-test", type=click.Path(path_type=Path), metavar="OUT.py", help="Write a pytest file.")
@click.option("--until", type=options.number, metavar="SECONDS", help="Where --check or --to-test stops.")
@click.option("--to-world", type=locate, metavar="WORLD", help="Make a new world of its start.")
@options.mods
@click.pass_context
def replay(
    context: click.Context,
    file: Path,
    check: bool,
    to_test: Path | None,
    until: float | None,
    to_world: Path | None,
    mods: Sequence[Path],
) -> None:
    """Watch the recording in FILE, which may also be the name of one in your replays folder."""
    safe_mode = context.find_root().params["safe_mode"]
    if until is not None and (until < 0 or not (check or to_test)):
        raise click.UsageError("--until is a number of seconds from the start, for --check or --to-test.")
    if not file.exists() and (replays_folder() / file).exists():
        file = replays_folder() / file
    if to_world:
        extract_world(file, to_world)
        click.echo(f"Wrote the recording's starting world to {to_world}.")
    if check or to_test:
        _play(file, ModChoice(() if safe_mode else mods, only_given=safe_mode), check, to_test, until)
    elif not to_world:
        with closing(RecordingFile(file)) as recording:
            recording.verify()  # So that a damaged one is refused before a window appears.
        open_game(safe_mode, mods, file)


def _play(file: Path, mods: ModChoice, check: bool, to_test: Path | None, until: float | None) -> None:
    from game.replays.playback import Playback
    from game.replays.to_test import check_can_write_test, write_test

    if to_test:
        check_can_write_test(to_test)
    with closing(Playback(file, mods, thorough=check, seekable=False)) as playback:
        for note in playback.notes:
            click.echo(note)
        playback.play_until(playback.tick_at(until))
        if to_test:
            write_test(playback, to_test)
            click.echo(f"Wrote {to_test}. Add your assertion, and run it with pytest.")
        if check and not _report(playback):
            if playback.differences:
                click.echo("To open its starting world, add --to-world NAME.")
            sys.exit(1)


def _report(playback: "Playback") -> bool:
    """Say how a replay went, and return whether that is how its recording did."""
    for reason in playback.lost[:MAX_PARTS_SHOWN]:
        click.echo(f"A change is left out: {reason}.")
    if playback.error:
        click.echo("".join(traceback.format_exception(playback.error)), nl=False)
    if playback.divergence:
        click.echo(_described(playback.divergence))
        return False
    crash = playback.crash if playback.tick == playback.length else None
    if playback.error and not crash:
        click.echo(f"The replay differs: it raises that error at {_moment(playback.tick)}.")
        return False
    click.echo(
        f"The replay matches the recording up to {_moment(playback.tick)}. "
        f"Checksums compared: {playback.checksums_compared:,}. Digests: {playback.digests_compared:,}."
    )
    if crash and playback.error:
        click.echo("It crashes again at its end, with the error above.")
    elif crash and crash.in_tick:
        click.echo(f"Its last tick raised {crash.error or 'an error'}, and here it does not.")
    elif crash:
        click.echo(f"The {crash.error} that ended it was raised between two ticks, so it does not recur.")
    return True


def _described(divergence: "Divergence") -> str:
    tick, parts, since = divergence
    shown = ", ".join(parts[:MAX_PARTS_SHOWN])
    if len(parts) > MAX_PARTS_SHOWN:
        shown += f" and {len(parts) - MAX_PARTS_SHOWN} more"
    text = f"The replay first differs from the recording at {_moment(tick)}, in {shown}."
    return text if since >= tick - 1 else f"{text} Those last agreed at {_moment(since)}."


def _moment(tick: int) -> str:
    return f"tick {tick:,} ({tick / TICKS_PER_SECOND:.2f} s)"
