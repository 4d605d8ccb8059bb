"""Checks round a mod's handlers, which turn damage that would show later into an error of their own."""

from collections.abc import Callable
from dataclasses import fields, replace
from functools import wraps
from typing import Any

from components import GameError, Placing
from components.hooks import Hook
from systems import World

MOST_CHAINED_CALLS = 20_000
"""How often in one tick a handler may answer an event by causing more."""
Callback = Callable[[World, Any], object]


def on_a_copy(handler: Callback) -> Callback:
    """A hook is changed only if the handler ends well and leaves it making sense."""

    @wraps(handler)
    def call(world: World, hook: Hook) -> None:
        trial = replace(hook)
        handler(world, trial)
        trial = replace(trial)
        if isinstance(trial, Placing):
            world.content.block(trial.block)
        for field in fields(hook):
            setattr(hook, field.name, getattr(trial, field.name))

    return call


def without_runaway(handler: Callback) -> Callback:
    """A handler that causes two of its own events for each one would otherwise hang the game."""
    tick = chained = 0

    @wraps(handler)
    def call(world: World, event: object) -> None:
        nonlocal tick, chained
        before = world.events.emitted
        handler(world, event)
        chained = (chained if tick == world.clock.ticks else 0) + (world.events.emitted > before)
        tick = world.clock.ticks
        if chained > MOST_CHAINED_CALLS:
            raise GameError(
                f"it caused new events {MOST_CHAINED_CALLS:,} times in one tick: does it set itself off?"
            )

    return call
