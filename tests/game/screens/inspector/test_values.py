"""Any value that a mod can hold becomes a few short lines."""

from collections import deque
from dataclasses import dataclass
from typing import Any

import numpy as np
import pytest
from pyglm import glm

from components import Inventory, ItemStack, Mode
from game.screens.inspector.values import MAX_CHARACTERS, MAX_LINES, lines_of, text_of


@dataclass
class Holder:
    value: Any


class Raising:
    __slots__ = ()

    def __repr__(self):
        raise RuntimeError("no")


class Unreadable(dict):
    def items(self):
        raise SystemExit

    def __len__(self):
        raise RuntimeError("no")

    def __repr__(self):
        raise RuntimeError("no")


class Secretive:
    __slots__ = ("field",)

    def __getattribute__(self, name):
        raise RuntimeError("no")


def looped():
    loop = []
    loop += [loop] * 100
    return loop


ODD_VALUES = {
    "raising": Raising,
    "unreadable": lambda: Unreadable(a=1),
    "secretive": Secretive,
    "looped": looped,
    "long list": lambda: [0] * 1_000_000,
    "long text": lambda: "a\n\0\ud800" * 100_000,
    "huge number": lambda: 10**10_000,
    "not finite": lambda: (float("nan"), float("inf"), 1e300),
    "array": lambda: np.zeros((1000, 1000), np.uint8),
    "odd keys": lambda: {Raising(): 1, (1, 2): deque(range(1000)), None: type},
}


@pytest.mark.parametrize("make", ODD_VALUES.values(), ids=ODD_VALUES)
def test_an_odd_value_gives_a_few_short_lines(make):
    assert lines_of(Holder(make()))
    for component in (Holder(make()), make()):
        lines = lines_of(component)
        assert len(lines) <= MAX_LINES
        texts = [text for line in lines for text in (*line.path, line.text)]
        assert all(len(text) <= MAX_CHARACTERS and text.isprintable() for text in texts)


def test_a_generator_is_not_used_up():
    numbers = (number for number in range(3))
    lines_of(Holder(numbers))
    assert list(numbers) == [0, 1, 2]


def test_everyday_values_read_plainly():
    values = [glm.dvec3(1, -0.001, 2.5), Mode.CREATIVE, ItemStack("apple", 3), {"a": (1, None)}]
    assert [*map(text_of, values)] == ["1.00, 0.00, 2.50", "CREATIVE", "3 apple", "{a: (1, None)}"]


def test_an_inventory_lists_only_its_full_slots():
    slots = [None] * 36
    slots[20] = ItemStack("apple", 3)
    assert lines_of(Inventory(slots))[1:] == [(("slots", "20"), "3 apple")]
