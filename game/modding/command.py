"""A command is a function. Its parameters say what is typed after its name, and its docstring is its help."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import floor, isfinite
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, NewType, Union, get_args, get_origin, get_type_hints

import esper
from pyglm import glm

from components import GameError, Player, Position
from components.content.definition import checked
from components.errors import unknown
from components.players.player import Guest
from components.voxels.grid import WORLD_EDGE, Cell, cell_at
from game.process.paths import home
from systems import World

BlockName = NewType("BlockName", str)
"""A parameter that takes a block, with properties if they are given."""
ItemName = NewType("ItemName", str)
PlayerName = NewType("PlayerName", str)
Access = Literal["anyone", "trusted", "host"]
"""Who may use a command. Guests are trusted while the rule `guest_commands` is on."""
SUFFIXES = (".schem", ".litematic", ".schematic", ".vox")
_COORDINATES = (Cell, glm.dvec3)


@dataclass(slots=True, frozen=True)
class Parameter:
    """A `Cell` or a `dvec3` takes three words, a `Path` the rest of the line, and anything else one word."""

    name: str
    kind: Any
    optional: bool

    @property
    def words(self) -> int:
        return 3 if self.kind in _COORDINATES else 1

    def __str__(self) -> str:
        few = words_of(self.kind)
        text = "X Y Z" if self.words == 3 else "|".join(few) if 0 < len(few) <= 5 else self.name.upper()
        return f"[{text}]" if self.optional else text

    def choices(self, world: World) -> Iterable[str]:
        if self.kind is BlockName:
            return world.content.blocks
        if self.kind is ItemName:
            return world.content.all_items()
        if self.kind is PlayerName:
            return (player.name for _, player in esper.get_component(Player))
        if self.kind is Path:
            return (path.name for path in builds_folder().glob("*") if path.suffix.lower() in SUFFIXES)
        return words_of(self.kind)

    def parse(self, world: World, player: int, words: list[str]) -> object:
        if self.words == 3:
            here = esper.component_for_entity(player, Position).value
            point = glm.dvec3(*(_coordinate(word, part) for word, part in zip(words, here, strict=True)))
            return point if self.kind is glm.dvec3 else cell_at(point)
        [word] = words
        if self.kind is BlockName:
            return world.content.block(word.lower()).key
        if self.kind is ItemName:
            return world.content.item(word.lower())
        if self.kind in (int, float):
            value = number(word)
            if self.kind is int and value != floor(value):
                raise GameError(f"{word} is not a whole number")
            return self.kind(value)
        if self.kind in (str, Path, PlayerName):
            return self.kind(word)
        if word.lower() not in (choices := list(self.choices(world))):
            raise unknown(self.name, word, choices)
        return choices[choices.index(word.lower())]


@dataclass(slots=True, frozen=True)
class Command:
    """One way to type a command. Several may share a name."""

    name: str
    call: Callable[..., object]
    mod: str
    help: str
    parameters: tuple[Parameter, ...]
    services: Mapping[str, type]
    """Its keyword-only parameters, which are filled by type as a system's are."""
    access: Access = "trusted"

    @classmethod
    def of(cls, name: str, function: Callable[..., object], mod: str, access: Access) -> "Command":
        hints, typed = get_type_hints(function), list(inspect.signature(function).parameters.values())[2:]
        parameters = tuple(
            Parameter(each.name, _without_none(hints.get(each.name, str)), each.default is not each.empty)
            for each in typed
            if each.kind is not each.KEYWORD_ONLY
        )
        for kind in (parameter.kind for parameter in parameters):
            if not (
                kind in (*_COORDINATES, BlockName, ItemName, PlayerName, Path, int, float, str)
                or words_of(kind)
            ):
                raise TypeError(f"a command cannot take a {kind}: see add_command in the reference")
        services = {each.name: hints[each.name] for each in typed if each.kind is each.KEYWORD_ONLY}
        summary = (inspect.getdoc(function) or "").partition("\n")[0]
        return cls(name, function, mod, summary, parameters, services, checked(access, Access))

    def open_to(self, world: World, player: int) -> bool:
        guest = esper.try_component(player, Guest)
        trusted = self.access == "trusted" and world.rules.guest_commands
        return guest is None or guest.promoted or trusted or self.access == "anyone"

    def __str__(self) -> str:
        return " ".join([f"/{self.name}", *map(str, self.parameters)])

    def split(self, text: str) -> list[list[str]] | None:
        """The words of each parameter that is given, or None if there are too many or too few."""
        groups, rest = [], text.strip()
        for parameter in self.parameters:
            if not rest and parameter.optional:
                break
            if parameter.kind is Path:
                words, rest = [rest.strip("\"'")] if rest else [], ""
            else:
                *words, rest = [*rest.split(None, parameter.words), ""][: parameter.words + 1]
            if len(words) < parameter.words:
                return None
            groups.append(words)
        return None if rest else groups


@dataclass(slots=True, frozen=True)
class Commands:
    """A service that lists the commands of the mods in use."""

    all: Callable[[], Sequence[Command]]


def builds_folder() -> Path:
    return home() / "builds"


def words_of(kind: Any) -> list[Any]:
    """The words of a `Literal` or a `StrEnum`."""
    if get_origin(kind) is Literal:
        return [value for value in get_args(kind) if isinstance(value, str)]
    return list(kind) if isinstance(kind, type) and issubclass(kind, StrEnum) else []


def _without_none(kind: Any) -> Any:
    return (
        next(part for part in get_args(kind) if part is not NoneType)
        if get_origin(kind) in (Union, UnionType)
        else kind
    )


def number(word: str) -> float:
    if not re.fullmatch(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)", word) or not isfinite(value := float(word)):
        raise GameError(f'"{word}" is not a number')
    return value


def _coordinate(word: str, here: float) -> float:
    """`~` is where the player is, and `~5` is five further on."""
    value = here + number(word[1:] or "0") if word.startswith("~") else number(word)
    if abs(value) >= WORLD_EDGE:
        raise GameError(f"{word} is past the world's edge, which is {WORLD_EDGE:,} blocks each way")
    return value
