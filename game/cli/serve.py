"""The `serve` command: a dedicated server, which hosts a world with no window."""

import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Thread

import click

from components import Mode
from game.cli import options
from game.cli.logs import log_to_file
from game.cli.play import world_opener
from game.engine.simulation import SERVER_THREADS
from game.engine.warm_up import warm_kernels
from game.modding.discovery import ModChoice
from game.network.protocol.addresses import DEFAULT_PORT
from game.process.gc_tuning import SERVER_SWITCH_INTERVAL_SECONDS, tune_interpreter
from game.process.sockets import LOOPBACK
from game.replays.file import check_can_record
from game.saves.saved_world import SavedWorld
from game.sessions.headless import Headless
from game.sessions.local import LocalSession
from systems.platforms.process import allow_reading_in_the_background, on_a_signal_to_stop


@click.command()
@options.world
@click.option("--host", default=LOOPBACK, metavar="ADDRESS", help="0.0.0.0 lets other computers join.")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, metavar="N", show_default=True)
@options.seed
@options.mode
@options.mods
@options.scripting
@options.record
def serve(
    world: Path,
    host: str,
    port: int,
    seed: str | None,
    mode: Mode | None,
    mods: Sequence[Path],
    scripting: int | None,
    record: Path | None,
) -> None:
    """Host WORLD with no window, until Ctrl+C. It is created if it is missing."""
    log_to_file()
    if record:
        check_can_record(record)
    open_world = world_opener(world, seed, mode)
    stopping = Event()
    warm_kernels(drawing=False)
    on_a_signal_to_stop(stopping.set)
    with (
        closing(open_world()) as file,
        closing(
            LocalSession(SavedWorld(file, ModChoice(mods), SERVER_THREADS, view_distance=1), False, record)
        ) as session,
        session.simulation.active(),
    ):
        if scripting is not None:
            session.open_script_port(scripting)
        server = session.host(host, port)
        headless = Headless(session, click.echo)
        _start_terminal_reader(headless.terminal_lines)
        click.echo(f"Serving {session.title}. {server.invitation()}")
        if session.script_port:
            click.echo(f"Scripts can connect to port {session.script_port}.")
        click.echo("Type /help for commands. Ctrl+C saves and stops.")
        tune_interpreter(SERVER_SWITCH_INTERVAL_SECONDS)
        try:
            while not stopping.is_set():
                session.idle(headless.run_due_ticks())
        except Exception as error:
            session.recorder.crashed(error)
            raise
        finally:
            session.save()


def _start_terminal_reader(typed: SimpleQueue[str]) -> None:
    """Start a thread that puts each line of standard input on a queue, for the main loop to run."""

    def read() -> None:
        # Unbuffered, because Python cannot exit while a thread holds the lock of `sys.stdin`.
        with (
            suppress(OSError, ValueError, AttributeError),
            open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as terminal,
        ):
            for line in terminal:
                typed.put(line.decode(sys.stdin.encoding, "replace").strip())

    allow_reading_in_the_background()
    Thread(target=read, name="terminal", daemon=True).start()
