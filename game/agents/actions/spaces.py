"""The two sets of actions: a few discrete ones, and all that a player can do at once."""

from collections.abc import Mapping, Sequence
from operator import index
from typing import Any

import numpy as np
from gymnasium import Space, spaces

from components import Content
from components.errors import unknown
from components.players.inventory import PACK_SLOTS
from game.agents.actions.controls import BUTTONS, Controls
from game.agents.task import Task

TURN_DEGREES = 15.0
"""How far one discrete action turns the view."""
MAX_TURN_DEGREES = 45.0
"""How far the full actions can turn it in one step."""
BASIC_ACTIONS = {
    "wait": Controls(),
    "forward": Controls(forward=1.0),
    "jump": Controls(forward=1.0, jump=True),
    "back": Controls(forward=-1.0),
    "left": Controls(turn=-TURN_DEGREES),
    "right": Controls(turn=TURN_DEGREES),
    "up": Controls(tilt=TURN_DEGREES),
    "down": Controls(tilt=-TURN_DEGREES),
    "attack": Controls(attack=True),
    "use": Controls(use=True),
}


class DiscreteActions:
    """One thing in each step: the basic actions, and then those that the task adds."""

    def __init__(self, task: type[Task], content: Content) -> None:
        for pattern in (*task.crafts, *task.smelts, *task.holds):
            if not pattern.startswith("#"):
                content.item(pattern)  # Refuses a misspelt name.
            elif not content.named(pattern):
                raise ValueError(f'{task.__name__} names the tag "{pattern}", which no item has')
        actions = dict(BASIC_ACTIONS)
        actions |= {f"craft {item}": Controls(craft=item) for item in task.crafts}
        actions |= {f"smelt {item}": Controls(smelt=item) for item in task.smelts}
        actions |= {f"hold {item}": Controls(hold=item) for item in task.holds}
        self.names: Any = tuple(actions)
        self._controls = list(actions.values())

    def space(self) -> Space[Any]:
        return spaces.Discrete(len(self.names))

    def decode(self, action: Any) -> Controls:
        return self._controls[_choice("an action", action, len(self._controls))]


class FullActions:
    """Every control at once, as a dictionary. A part that is zero, or is left out, does nothing."""

    def __init__(self, content: Content, keys: Sequence[str]) -> None:
        self.names: Any = {
            "craft": (None, *dict.fromkeys(recipe.makes for recipe in content.recipes.values())),
            "smelt": (None, *dict.fromkeys(recipe.input for recipe in content.smelting.values())),
        }
        self._keys = keys
        self._parts = set(self.space())

    def space(self) -> spaces.Dict:
        parts: dict[str, Space[Any]] = {
            "move": spaces.Box(-1, 1, (2,), np.float32),
            "look": spaces.Box(-1, 1, (2,), np.float32),
            "slot": spaces.Discrete(1 + PACK_SLOTS),
        }
        parts |= {name: spaces.Discrete(2) for name in (*BUTTONS, "drop", *self._keys)}
        parts |= {name: spaces.Discrete(len(items)) for name, items in self.names.items()}
        return spaces.Dict(parts)

    def decode(self, action: Any) -> Controls:
        if not isinstance(action, Mapping):
            raise TypeError(f'with actions="full", an action is a dict such as {{"jump": 1}}, not {action!r}')
        for name in action.keys() - self._parts:
            raise unknown("part of an action", name, self._parts)

        def chosen(name: str, count: int) -> int:
            return _choice(f'"{name}"', action.get(name, 0), count)

        strafe, forward = _axes("move", action.get("move", (0, 0)))
        turn, tilt = _axes("look", action.get("look", (0, 0)))
        slot = chosen("slot", 1 + PACK_SLOTS)
        buttons: dict[str, Any] = {name: bool(chosen(name, 2)) for name in (*BUTTONS, "drop")}
        items = {name: items[chosen(name, len(items))] for name, items in self.names.items()}
        return Controls(
            forward=forward,
            strafe=strafe,
            turn=turn * MAX_TURN_DEGREES,
            tilt=tilt * MAX_TURN_DEGREES,
            held=frozenset(key for key in self._keys if chosen(key, 2)),
            slot=slot - 1 if slot else None,
            **buttons,
            **items,
        )


def _choice(what: str, value: Any, count: int) -> int:
    """A value as one of `count` choices."""
    try:
        if 0 <= (number := index(value)) < count:
            return number
    except TypeError:
        pass
    raise ValueError(f"{what} is a whole number from 0 to {count - 1}, not {value!r}")


def _axes(name: str, value: Any) -> list[float]:
    """Two numbers, clipped to between -1 and 1, since a policy's noise often takes them outside."""
    axes = np.asarray(value, float)
    if axes.shape != (2,) or np.isnan(axes).any():
        raise ValueError(f'"{name}" is two numbers from -1 to 1, not {value!r}')
    return [float(axis) for axis in axes.clip(-1, 1)]
