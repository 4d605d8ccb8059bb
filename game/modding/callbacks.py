"""Checks round a mod's handlers, which turn damage that would show later into an error of their own."""

from collections.abc import Callable
from dataclasses import fields, replace
from functools import wraps
from inspect import signature
from typing import Any

from components import GameError, Placing
from components.events.hooks import Hook
from systems import World

MAX_CHAINED_CALLS = 20_000
"""How often in one tick a handler may answer an event by causing more."""
Callback = Callable[[World, Any], object]


def check_function(function: object, *parameters: str) -> None:
    """Refuse now what could not be called later. A last parameter of `...` stands for any more."""
    wanted = f"a function of ({', '.join(parameters)})"
    if not callable(function):
        raise TypeError(f"this needs {wanted}, named with no brackets after it, not {function!r}")
    try:
        given = signature(function)
    except (ValueError, NameError):
        return  # A built-in may have no signature, and Python 3.14 evaluates annotations here.
    try:
        given.bind_partial(*parameters[:-1]) if "..." in parameters else given.bind(*parameters)
    except TypeError:
        raise TypeError(f"this needs {wanted}, not of ({', '.join(given.parameters)})") from None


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
        if chained > MAX_CHAINED_CALLS:
            raise GameError(
                f"it caused new events {MAX_CHAINED_CALLS:,} times in one tick: does it set itself off?"
            )

    return call
