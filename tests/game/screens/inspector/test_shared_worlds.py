"""On a shared world the inspector is the host's alone, and never stops the world for guests."""

from types import SimpleNamespace

import pytest

from components import Notice
from game.screens.inspector.system_list import list_systems
from tests.game.network.conftest import host, party  # noqa: F401


@pytest.fixture
def told():
    return []


@pytest.fixture
def inspecting(gl, told):
    from game.screens.play.inspecting import Inspecting

    shell = SimpleNamespace(notices=SimpleNamespace(show=told.append))
    return lambda session: Inspecting(shell, session, scene=None, view=None, heads_up=None)


def test_a_guest_ends_the_pause_is_told_of_switches_and_cannot_inspect(party, inspecting, told):  # noqa: F811
    from game.screens.inspector.inspector import Inspector

    hosts = inspecting(party.session)
    hosts.step()
    assert hosts.paused
    guest = party.join()
    assert not hosts.paused
    hosts.step()
    inspecting(guest.session).open(below=None)
    assert not hosts.paused
    assert told == ["The world cannot be paused while it has guests.", "Only the host can use the inspector."]

    simulation = party.session.simulation
    inspector = Inspector(SimpleNamespace(simulation=simulation))
    for system in list_systems(simulation):
        if system.name == "Hunger" or system.name.startswith(("Send", "Guest")):
            inspector.toggle(system)
    party.step(6)
    assert [place.__name__ for place in simulation.schedule.switched_off] == ["HungerSystem"]
    assert "switched the system Hunger off" in guest.heard(Notice)[-1].text
