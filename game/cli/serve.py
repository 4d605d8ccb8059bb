"""The command that runs a world with no window."""

import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import click
import esper

from components import Away, Mode, Notice
from components.rules import TICK
from game.cli import options
from game.cli.logs import keep_a_log
from game.cli.play import world_opener
from game.mod_watcher import ModWatcher
from game.modding.discovery import ModChoice
from game.saves.library import name_of
from game.saves.saved_world import SavedWorld
from game.signals import on_a_signal_to_stop
from game.simulation import THREADS
from game.workshop import Workshop
from systems import Phase

VIEW_DISTANCE = 4


@click.command()
@options.world
@options.seed
@options.mode
@options.mods
@options.scripting
def serve(
    world: Path, seed: str | None, mode: Mode | None, mods: Sequence[Path], scripting: int | None
) -> None:
    """Run WORLD with no window, until Ctrl+C. It is created if it is missing."""
    keep_a_log()
    stops: list[bool] = []
    on_a_signal_to_stop(lambda: stops.append(True))
    with (
        closing(world_opener(world, seed, mode)()) as file,
        closing(SavedWorld(file, ModChoice(mods), THREADS, VIEW_DISTANCE)) as saved,
        saved.simulation.active(),
    ):
        simulation, workshop = saved.simulation, Workshop(saved)
        scripts = None if scripting is None else workshop.serve_scripts(scripting)
        # Scripts ask where the player is, so the world's own stands by, and comes to no harm.
        esper.add_component(saved.own_player(VIEW_DISTANCE), Away())
        watcher, notices = ModWatcher(saved, Phase.PRESENT), simulation.world.events.reader(Notice)
        simulation.start([entry for entry in saved.mods.plan.systems if entry.phase is not Phase.PRESENT])
        reach = (
            f"Scripts can connect to port {scripts.port}."
            if scripts
            else "Add --scripting to let scripts in."
        )
        click.echo(f"Serving {name_of(world)}. {reach} Ctrl+C saves and stops.")
        last = time.perf_counter()
        try:
            while not stops:
                now = time.perf_counter()
                simulation.advance(now - last)
                last = now
                watcher.poll()
                saved.autosave()
                rest = max(now + TICK - time.perf_counter(), TICK / 2)
                scripts.pump(rest, idle=True) if scripts else time.sleep(rest)
                # Warnings reach the terminal through the log.
                said = [text for text, warning in workshop.chat() if not warning]
                for text in said + [notice.text for notice in notices if not notice.warning]:
                    click.echo(text)
        finally:
            workshop.stop_scripts()
            saved.save()
