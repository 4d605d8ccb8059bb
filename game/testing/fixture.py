"""The `sandbox` fixture. pytest finds it by itself wherever Blockwright is installed."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any

import pytest

from game.testing.sandbox import Sandbox


@pytest.fixture
def sandbox() -> Iterator[Callable[..., Sandbox]]:
    """Takes the arguments of `Sandbox`, and gives one that is open until the test ends."""
    with ExitStack() as opened:

        def make(*arguments: Any, **options: Any) -> Sandbox:
            return opened.enter_context(Sandbox(*arguments, **options))

        yield make
