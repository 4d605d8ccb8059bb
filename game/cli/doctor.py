"""The `doctor` command, which prints the diagnostic checks of `game/doctor`."""

import sys

import click


@click.command()
def doctor() -> None:
    """Say what this computer has and lacks. The exit status is 0 if the game can be played."""
    from game.doctor.checks import EVERYTHING, examine
    from game.doctor.finding import Verdict

    playable = True
    for finding in examine(EVERYTHING):
        click.echo(finding)
        if finding.verdict is Verdict.FATAL:
            playable = False
    click.echo(
        "\nThe game can be played." if playable else f"\nMend what is marked {Verdict.FATAL}, to play."
    )
    sys.exit(0 if playable else 1)
