"""`python -m benchmarks` prints a Markdown table with a column for each seed."""

import click

from benchmarks import classes, columns, crowds, sandbox, saves, scripting, upheavals, window

PARTS = {
    "columns": columns.measure,
    "window": window.measure,
    "crowds": crowds.measure,
    "upheavals": upheavals.measure,
    "scripting": scripting.measure,
    "classes": classes.measure,
    "saves": saves.measure,
    "sandbox": sandbox.measure,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--seed", "seeds", multiple=True, type=int, default=(1, 42, 12345), show_default=True)
def main(parts: tuple[str, ...], seeds: tuple[int, ...]) -> None:
    """Measure PARTS, or everything. Run it alone on the machine."""
    click.echo("| Measure | " + " | ".join(f"Seed {seed}" for seed in seeds) + " |")
    click.echo("|---" * (len(seeds) + 1) + "|")
    for part in parts or PARTS:
        runs = [PARTS[part](seed) for seed in seeds]
        for name in runs[0]:
            values = (f"{run[name]:,.0f}" if run[name] >= 100 else f"{run[name]:.3g}" for run in runs)
            click.echo(f"| {name} | {' | '.join(values)} |")


if __name__ == "__main__":
    main()
