import pytest

from game.engine.mod_loading import load_registry
from game.network.protocol.definitions import pack_definitions, registry_from
from tests.game.network.conftest import feet


def test_a_guest_with_a_half_tilted_stick_walks_at_half_speed(party):
    ada = party.join()
    ada.act(forward=0.5, yaw=0)
    party.step(60)
    start = feet(ada)[2]
    party.step(120)
    assert (start - feet(ada)[2]) / 2 == pytest.approx(party.world.rules.walk_speed / 2, rel=0.05)


def test_a_mods_button_reaches_a_guest(host, tmp_path):
    (mod := tmp_path / "dash.py").write_text("def setup(mod): mod.add_key('go', 'v', button='dpad_left')")
    assert host(mods=[mod]).join().session.registry.buttons == {"dash:go": ("dpad_left",)}


def test_a_host_cannot_bind_a_guests_own_actions_or_a_button_that_is_not_one():
    registry = load_registry([lambda mod: mod.add_key("go", "v")])
    registry.buttons = {"jump": ("x",), **dict.fromkeys(registry.keys, ("start",))}
    assert registry_from(*pack_definitions(registry, []))[0].buttons == {}
