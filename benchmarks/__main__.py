"""`python -m benchmarks` prints a Markdown table with a column for each seed, and says which targets hold."""

import json
from collections.abc import Callable
from statistics import median

import click

from benchmarks import (
    agents,
    archive,
    circuits,
    classes,
    columns,
    crowds,
    ecs,
    endurance,
    floods_and_blasts,
    kills,
    luanti,
    machine,
    mods,
    replays,
    same_scene,
    sandbox,
    saves,
    scripting,
    snapshots,
    village,
    window,
)
from benchmarks.targets import TARGETS, ratios

PARTS: dict[str, Callable[[int], dict[str, float]]] = {
    "machine": machine.yardstick,
    "luanti": luanti.measure,
    "scenes": same_scene.measure,
    "columns": columns.measure,
    "launches": window.launches,
    "archive": archive.launches,
    "distances": window.distances,
    "qualities": window.qualities,
    "horizon": window.horizon,
    "flight": window.flight,
    "journey": window.journey,
    "file": saves.size,
    "opening": saves.opening,
    "autosave": endurance.autosave,
    "hours": endurance.hours,
    "evening": window.evening,
    "kills": kills.measure,
    "crowds": crowds.measure,
    "village": village.measure,
    "upheavals": floods_and_blasts.measure,
    "circuits": circuits.measure,
    "scripting": scripting.measure,
    "classes": classes.measure,
    "mods": mods.measure,
    "sandbox": sandbox.measure,
    "replays": replays.measure,
    "snapshots": snapshots.measure,
    "determinism": snapshots.long_runs,
    "growth": snapshots.growth,
    "ecs": ecs.measure,
    "agents": agents.speed,
    "tasks": agents.tasks,
}
ONE_SEED = (
    "scenes",
    "mods",
    "journey",
    "opening",
    "autosave",
    "hours",
    "evening",
    "kills",
    "circuits",
    "classes",
    "sandbox",
    "determinism",
    "growth",
    "ecs",
    "tasks",
)
"""These are long, or hardly depend on the land, so they run on the first seed only."""


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--seed", "seeds", multiple=True, type=int, default=(1, 42, 12345), show_default=True)
@click.option("--rounds", type=click.IntRange(1), default=1, help="Take turns this often, and give medians.")
@click.option("--json", "as_json", is_flag=True, help="Print each seed's figures as JSON.")
def main(parts: tuple[str, ...], seeds: tuple[int, ...], rounds: int, as_json: bool) -> None:
    """Measure PARTS, or everything. Run it alone on the machine."""
    runs = {}
    for seed in seeds:
        due = [part for part in parts or PARTS if seed == seeds[0] or part not in ONE_SEED]
        taken = [one_round(due, seed) for _ in range(rounds)]
        run = {name: median(each[name] for each in taken) for name in taken[0]}
        runs[seed] = ratios(run) | run
    click.echo(json.dumps(runs, indent=2) if as_json else table(runs))


def one_round(parts: list[str], seed: int) -> dict[str, float]:
    """A shared machine's speed drifts, so the two sides of a ratio are measured close together."""
    run: dict[str, float] = {}
    for part in parts:
        run |= (figures := PARTS[part](seed))
        click.echo(f"{part}, seed {seed}: {json.dumps(figures)}", err=True)
    return run


def table(runs: dict[int, dict[str, float]]) -> str:
    rows = [["Measure", *(f"Seed {seed}" for seed in runs), "Target"], ["---"] * (len(runs) + 2)]
    for name in dict.fromkeys(name for run in runs.values() for name in run):
        values, target = [run.get(name) for run in runs.values()], TARGETS.get(name)
        missed = target and not all(target.holds(value) for value in values if value is not None)
        rows.append([name, *map(_written, values), f"{target or ''}{': **missed**' if missed else ''}"])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _written(value: float | None) -> str:
    return "" if value is None else f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


if __name__ == "__main__":
    main()
