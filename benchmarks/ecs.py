"""Each function of components/ecs.py that uses esper's private names for speed, against the public way."""

import gc
import time
import timeit
from collections.abc import Callable
from random import Random

import esper

from components import Body, DroppedItem, ItemStack, Kind, Player, Position, Velocity, Viewer
from components.ecs import (
    affecting_only,
    clear_dead_entities,
    components_by_type,
    create_keeping_queries,
    entities_with_all,
    report_changes,
    rows_oldest_first,
    switched_to,
)
from game.process.gc_tuning import WINDOW_SWITCH_INTERVAL_SECONDS, tune_interpreter

ITEMS, CREATURES, PLAYERS = 10_000, 1000, 30
ESPER_WORLD = "ecs benchmark"
BODY = (Position, Velocity, Body)


class Marker:
    """A component that comes and goes, as a chunk's mesh does."""


def measure(seed: int) -> dict[str, float]:
    tune_interpreter(WINDOW_SWITCH_INTERVAL_SECONDS)  # As the game does.
    figures = {}
    with switched_to(ESPER_WORLD):
        for name, (adapter, public) in _rivals(_populate(Random(seed))).items():
            figures[f"{name}: the adapter, µs"] = _microseconds(adapter)
            figures[f"{name}: esper's public calls, µs"] = _microseconds(public)
    esper.delete_world(ESPER_WORLD)
    return figures


def _populate(random: Random) -> list[int]:
    """Create a crowded world's entities in a random order, and return its players."""
    extras: list[tuple[object, ...]] = [(DroppedItem(ItemStack("dirt")),) for _ in range(ITEMS)]
    extras += [(Kind("woolback"),) for _ in range(CREATURES)]
    extras += [(Player(), Viewer()) for _ in range(PLAYERS)]
    random.shuffle(extras)
    for extra in extras:
        esper.create_entity(Position(), Velocity(), Body(), *extra)
    return [entity for entity, _ in esper.get_component(Player)]


def _rivals(players: list[int]) -> dict[str, tuple[Callable[[], object], Callable[[], object]]]:
    """For each function: a job done with it, and the same job done with public calls."""

    def change() -> None:
        esper.add_component(players[0], Marker())

    def query_after_narrow_change() -> object:
        with affecting_only([Marker]):
            change()
        return esper.get_components(*BODY)

    def query_after_change() -> object:
        change()
        return esper.get_components(*BODY)

    def query_after_coming_and_going() -> object:
        esper.delete_entity(create_keeping_queries(Kind("woolback")))
        clear_dead_entities(protected=())
        return esper.get_components(*BODY)

    def public_with_all() -> object:
        change()
        return {entity for entity, _ in esper.get_components(Player, Viewer)}

    reported: set[int] = set()
    report_changes(DroppedItem, reported.add)
    items_before = dict(esper.get_component(DroppedItem))

    def reported_changes() -> None:
        change()
        reported.clear()

    def public_changes() -> object:
        change()
        return dict(esper.get_component(DroppedItem)) == items_before

    def public_by_type(entity: int) -> dict[type, object]:
        if not esper.entity_exists(entity):
            return {}
        parts: tuple[object, ...] = esper.components_for_entity(entity)
        return {type(part): part for part in parts}

    return {
        "affecting_only": (query_after_narrow_change, query_after_change),
        "create_keeping_queries": (query_after_coming_and_going, query_after_change),
        "rows_oldest_first": (lambda: rows_oldest_first(*BODY), query_after_change),
        "entities_with_all": (lambda: entities_with_all(Player, Viewer), public_with_all),
        "report_changes": (reported_changes, public_changes),
        f"components_by_type of {PLAYERS} players": (
            lambda: list(map(components_by_type, players)),
            lambda: list(map(public_by_type, players)),
        ),
    }


def _microseconds(job: Callable[[], object]) -> float:
    """The mean CPU time of one run, with the garbage collector on as it is in the game."""
    job()
    runs, seconds = timeit.Timer(job, setup=gc.enable, timer=time.process_time).autorange()
    return seconds / runs * 1e6
