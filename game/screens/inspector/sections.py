"""Reading all that is known of an entity or a block, as titled lists of lines. Reading changes nothing."""

from typing import NamedTuple

import esper
from msgspec.structs import fields

from components import DroppedItem, Health, Kind, Phrase, Player, Position, Timer, Velocity
from components.chunk import Chunk, UpdateCause, index_of, update_key
from components.content.states import BlockState
from components.ecs import components_by_type
from components.phrase import translatable
from components.signals import INPUT_SHIFT, LEVEL_BITS, LEVEL_MASK, OUTPUT_SHIFT, TIMER_MASK
from components.voxels.grid import FACINGS, SIZE, STEPS, Cell
from game.screens.inspector.targets import Target
from game.screens.inspector.values import Line, lines_of
from systems import World
from systems.shared.circuits import circuit_of, power_at, switch_of

LEADING_COMPONENTS = (Position, Velocity, Health)
"""These come first. Then come the mods' components, and then the game's others, by name."""
MAX_COMPONENTS = 100
MAX_HELP_CHARACTERS = 300
LONG_SECTION_LINES = 8


class Section(NamedTuple):
    """A component, or one side of a block."""

    title: str
    help: str
    lines: list[Line]
    starts_folded: bool = False


class Reading(NamedTuple):
    """A target at one moment."""

    title: str
    subtitle: str
    sections: list[Section]
    item: str | None = None
    """The item whose icon stands for it."""


def read(world: World, target: Target) -> Reading:
    """The target must exist, and its world must be active."""
    return _read_entity(world, target) if isinstance(target, int) else _read_block(world, target)


def first_paragraph(described: object) -> str:
    """The start of a class's or a module's docstring, on one line."""
    docstring = getattr(described, "__doc__", None)
    if not isinstance(docstring, str):
        return ""
    paragraph = docstring[:MAX_HELP_CHARACTERS].strip().partition("\n\n")[0]
    return " ".join(paragraph.replace("`", "").split())


def _read_entity(world: World, entity: int) -> Reading:
    components = components_by_type(entity)
    sections = []
    for kind in sorted(components, key=_rank)[:MAX_COMPONENTS]:
        lines = lines_of(components[kind])
        folded = len(lines) > LONG_SECTION_LINES and _is_built_in(kind)
        sections.append(Section(kind.__name__, first_paragraph(kind), lines, folded))
    subtitle = Phrase(
        "Entity {id}, with {count} component",
        "Entity {id}, with {count} components",
        id=entity,
        count=len(components),
    )
    if player := components.get(Player):
        return Reading(player.name, subtitle, sections)
    if dropped := components.get(DroppedItem):
        item = dropped.stack.item
        return Reading(translatable(world.content.title(item)), subtitle, sections, item)
    title = world.content.title(str(components[Kind].name)) if Kind in components else Phrase("Entity")
    return Reading(translatable(title), subtitle, sections)


def _rank(kind: type) -> tuple[int, bool, str]:
    place = LEADING_COMPONENTS.index(kind) if kind in LEADING_COMPONENTS else len(LEADING_COMPONENTS)
    return place, _is_built_in(kind), kind.__name__


def _is_built_in(kind: type) -> bool:
    return str(kind.__module__).partition(".")[0] in ("components", "systems", "game")


def _read_block(world: World, cell: Cell) -> Reading:
    x, y, z = cell
    chunk = world.blocks.chunks[x >> 4, z >> 4]
    state = world.content.states[chunk.blocks.get(x, y, z)]
    data = chunk.data.get(cell)
    sections = [
        Section(
            Phrase("State"),
            Phrase("The world stores one id for each cell. It stands for a block and its properties."),
            lines_of({"name": state.name, "id": state.id, **state.optional, **state.properties}),
        ),
        Section(
            Phrase("Light"),
            Phrase("From 0 to 15. A solid block is dark inside, and is lit by the cells beside it."),
            _light(world, cell),
        ),
        Section(
            Phrase("Data"),
            Phrase("What this one block holds besides its id, such as a chest's items."),
            lines_of({**data.values, **({"slots": data.inventory.slots} if data.inventory else {})})
            if data
            else [],
        ),
        Section(
            Phrase("Signals"),
            Phrase("The power that comes in and goes out, from 0 to 15."),
            _signals(world, chunk, cell, state),
        ),
        Section(
            Phrase("Pending updates"),
            Phrase("When a block is written, those beside it are updated a little later."),
            _updates(world, chunk, cell),
        ),
        Section(
            Phrase("Definition"),
            Phrase("What all blocks of this kind share, from their content file."),
            _definition(state),
            starts_folded=True,
        ),
    ]
    title = translatable(world.content.title(state.name))
    subtitle = Phrase("Block at {x} {y} {z}", x=x, y=y, z=z)
    return Reading(title, subtitle, sections, state.name if state.outline else None)


def _light(world: World, cell: Cell) -> list[Line]:
    x, y, z = cell
    here = world.blocks.light(x, y, z)
    if here is None:
        return []
    beside = [world.blocks.light(x + dx, y + dy, z + dz) or (0, 0) for dx, dy, dz in STEPS]
    return [
        Line((Phrase("Sky light"),), str(here[0])),
        Line((Phrase("Block light"),), str(here[1])),
        Line((Phrase("Sky light beside it"),), str(max(sky for sky, _ in beside))),
        Line((Phrase("Block light beside it"),), str(max(block for _, block in beside))),
    ]


def _signals(world: World, chunk: Chunk, cell: Cell, state: BlockState) -> list[Line]:
    """Each kind of part remembers only what it needs to, so each has other lines."""
    if (circuit := circuit_of(state.definition)) is None:
        return []
    section = chunk.signals.get(cell[1] >> 4)
    signal = 0 if section is None else int(section[index_of(*cell) % SIZE**3])
    values: dict[str, str] = {Phrase("Part"): circuit.part}
    if (power := power_at(world, cell)) is not None:
        values[Phrase("Power in")] = str(power)
    if circuit.part == "gate":
        values[Phrase("Power in")] = _levels(signal >> INPUT_SHIFT)
    if circuit.part in ("gate", "comparator"):
        values[Phrase("Power out")] = _levels(signal >> OUTPUT_SHIFT)
    elif "power" in state.properties:
        values[Phrase("Power out")] = state.properties["power"]
    if switch := switch_of(state):
        values[Phrase("Switched on")] = str(state.properties[switch] == "yes")
        values[Phrase("Timer running")] = str(bool(signal & TIMER_MASK))
    return [Line((name,), text) for name, text in values.items()]


def _levels(packed: int) -> str:
    """The directions that have any power, out of four bits for each."""
    levels = {name: packed >> LEVEL_BITS * STEPS.index(step) & LEVEL_MASK for name, step in FACINGS.items()}
    return ", ".join(f"{name} {level}" for name, level in levels.items() if level) or "0"


def _updates(world: World, chunk: Chunk, cell: Cell) -> list[Line]:
    keys = {cause.name.lower(): update_key(cell, cause) for cause in UpdateCause}
    due = {name: chunk.updates[key] for name, key in keys.items() if key in chunk.updates}
    due |= {timer.name: timer.due for _, timer in esper.get_component(Timer) if timer.cell == cell}
    return [
        Line((name,), Phrase("in {count} tick", "in {count} ticks", count=max(tick - world.clock.ticks, 0)))
        for name, tick in due.items()
    ]


def _definition(state: BlockState) -> list[Line]:
    """The fields that its content file sets."""
    block = state.definition
    values = {each.name: (getattr(block, each.name), each.default) for each in fields(block)}
    return lines_of({name: value for name, (value, default) in values.items() if value and value != default})
