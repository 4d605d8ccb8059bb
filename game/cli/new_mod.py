"""The `new-mod` command, which scaffolds a mod from the templates in `assets/new_mod`."""

import importlib.util
import keyword
import re
from importlib.resources import files
from pathlib import Path
from string import Template

import click

from components import GameError


@click.command("new-mod")
@click.argument("name")
def new_mod(name: str) -> None:
    """Write a working mod, with a test, in a new folder called NAME."""
    folder = Path(name)
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name) or keyword.iskeyword(name):
        raise GameError(
            "A mod's name is a small letter, then up to 39 small letters, digits and underscores."
        )
    if folder.exists():
        raise GameError(f"{folder.resolve()} already exists.")
    if importlib.util.find_spec(name):
        raise GameError(
            f"Python already has a module called {name}, which the mod's tests would import instead."
        )
    file_names = {"__init__.py": "__init__.py", "mod.toml": "mod.toml", "test.py": f"test_{name}.py"}
    try:
        folder.mkdir()
        for template, file in file_names.items():
            text = files("assets").joinpath("new_mod", f"{template}.txt").read_text(encoding="utf-8")
            (folder / file).write_text(Template(text).substitute(name=name), encoding="utf-8")
    except OSError as error:
        raise GameError(f"{folder.resolve()} cannot be written: {error.strerror}.") from None
    click.echo(f"Wrote {name}/\n  Test it:  python -m pytest {name}")
    click.echo(f"  Play it:  python -m game play {name} --mod {name}")
