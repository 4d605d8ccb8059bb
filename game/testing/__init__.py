"""Testing systems and mods against small worlds, with no window.

`sandbox` has the test world, `blocks` its view of the terrain, and `fixture` its pytest fixture.

`event_log` keeps its events, and `messages` those that a screenshot should show. `divergence` finds where two
runs first differ.
"""

from game.testing.sandbox import Sandbox

__all__ = ["Sandbox"]
