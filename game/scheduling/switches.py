"""Switching a system off for a while to see what it did, as the inspector, a Sandbox and a replay do."""

import esper

from components import Body, Player, Position, Velocity
from game.scheduling.schedule import Schedule
from systems import GravitySystem, System


def switch_system(schedule: Schedule, place: type[System], on: bool) -> None:
    """Switch the system at a place off or on, between ticks and with its world active.

    When gravity comes back, players land unharmed from wherever they have drifted to.
    """
    if on and place is GravitySystem and place in schedule.switched_off:
        for _, (_, position, velocity, body) in esper.get_components(Player, Position, Velocity, Body):
            velocity.value.y = min(velocity.value.y, 0)  # Any rise would start the fall afresh.
            body.fallen = -max(position.value.y, 0)
    schedule.switch(place, on)


def switch_all_on(schedule: Schedule) -> None:
    for place in schedule.switched_off:
        switch_system(schedule, place, on=True)
