"""Arguments and options that several commands share, as click decorators, and parsers for option values."""

import math
import re
from pathlib import Path

import click

from components import Mode
from game.screens.capture.screenshot import MAX_SIDE
from game.scripting.server import DEFAULT_PORT
from game.world_file.library import locate

world = click.argument("world", type=locate, metavar="WORLD")
seed = click.option("--seed", metavar="N", help="A number or any text, for a new world. Random by default.")
mode = click.option("--mode", type=click.Choice(Mode, case_sensitive=False), help="For a new world.")
mods = click.option(
    "--mod",
    "mods",
    multiple=True,
    metavar="PATH",
    type=click.Path(exists=True, path_type=Path),
    help="A mod's file or folder. May be repeated.",
)
record = click.option(
    "--record",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Record all that happens, for the replay command.",
)
scripting = click.option(
    "--scripting",
    is_flag=False,
    flag_value=DEFAULT_PORT,
    type=click.IntRange(0, 65535),
    metavar="[PORT]",
    help=f"Let mcpi scripts on this machine drive the world, on port {DEFAULT_PORT} or another.",
)


def number(text: str) -> float:
    """A float that is neither infinite nor NaN."""
    if not math.isfinite(value := float(text)):
        raise ValueError(f"{text} is not a finite number")
    return value


def size(text: str) -> tuple[int, int]:
    """A width and a height, such as 1280x720."""
    match = re.fullmatch(r"([0-9]{1,6})x([0-9]{1,6})", text.lower())
    if not match or not all(1 <= int(side) <= MAX_SIDE for side in match.groups()):
        raise ValueError(f"{text} is not a size such as 1280x720, with each side from 1 to {MAX_SIDE}")
    return int(match[1]), int(match[2])
