"""Constructing a system by dependency injection: its `__init__` asks for services by their types."""

from collections.abc import Callable, Mapping
from inspect import Parameter, signature, unwrap
from typing import TypeVar, get_type_hints

from components import GameError
from systems import System, World

S = TypeVar("S", bound=System)
_VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
_ADVICE = "the world is already self.world, and anything else needs a type that mod.provide supplies"


def create(system: type[S], world: World, services: Mapping[type, object]) -> S:
    """Make a system, giving it the world and the services that its `__init__` asks for by type."""
    parameters = _parameters_of(system.__init__)
    hints = get_type_hints(system.__init__) if parameters else {}
    arguments = {}
    for parameter in parameters:
        # A parameter with no annotation is most likely an attempt to ask for the world.
        kind = hints.get(parameter.name, World)
        if kind in services:
            arguments[parameter.name] = services[kind]
        elif parameter.default is not Parameter.empty or parameter.kind in _VARIADIC:
            continue
        elif kind is World:
            raise GameError(f"{system.__name__}.__init__ is not given {parameter.name}: {_ADVICE}")
        else:
            raise GameError(f"{system.__name__} needs a {kind.__name__}, which no mod provides")
    # It is built in two steps so that `__init__` can already use `self.world`.
    instance = system.__new__(system)
    instance.world = world
    system.__init__(instance, **arguments)
    return instance


def _parameters_of(init: Callable[..., None]) -> list[Parameter]:
    """Those after `self`. A signature is slow to find, and most systems plainly have none."""
    code = getattr(unwrap(init), "__code__", None)
    takes_only_self = code is not None and code.co_argcount == 1 and not code.co_kwonlyargcount
    if takes_only_self or init is object.__init__:
        return []
    return list(signature(init).parameters.values())[1:]
