"""One list says which components guests are sent, and both ends work from it."""

from dataclasses import dataclass

import esper
import msgspec
import pytest

from components import Appearance, DroppedItem, Health, Hunger, Inventory, ItemStack
from components.players.survival import Sleeping
from game.network.protocol import replication
from game.network.protocol.field_codecs import NUMBER, WORD
from game.network.protocol.messages import OwnComponents, Snapshot
from game.network.protocol.replication import EVERYONE, OTHERS, OWNER, Replicated
from game.network.protocol.replicator import Replicator
from game.network.protocol.version import game_version
from game.network.server.remote import Remote
from systems.actions.items import make_dropped_item
from tests.game.network.conftest import real


@dataclass
class Mood:
    feeling: str
    reason: str = "unknown"


@pytest.fixture
def add_line(monkeypatch):
    """Add a line to the list. It must be done before the world is hosted."""
    return lambda line: monkeypatch.setattr(replication, "REPLICATED", (*replication.REPLICATED, line))


def change(component, values):
    """A change to one of the owner's components, with any values at all."""
    owned = [line.component for line in replication.REPLICATED if OWNER in line.audience]
    return owned.index(component), msgspec.Raw(msgspec.msgpack.encode(values))


@pytest.mark.parametrize(
    ("audience", "owner_sees", "others_see"),
    [(OWNER, True, False), (OTHERS, False, True), (EVERYONE, True, True)],
)
def test_one_line_replicates_a_new_component_to_its_audience(
    add_line, host, audience, owner_sees, others_see
):
    add_line(Replicated(Mood, audience, {"feeling": WORD}))
    party = host()
    ada, bob = party.join("Ada"), party.join("Bob")

    def moods():
        party.step(30)
        return ada.get(Mood), bob.get(Mood, bob.replica_of(ada.real))

    def expected(mood):
        return mood if owner_sees else None, mood if others_see else None

    esper.add_component(ada.real, Mood("glad", reason="private"))
    assert moods() == expected(Mood("glad"))
    real(ada, Mood).feeling = "cross"
    assert moods() == expected(Mood("cross"))
    esper.remove_component(ada.real, Mood)
    assert moods() == (None, None)


def test_one_line_replicates_another_field_of_a_component(add_line, host):
    add_line(Replicated(Hunger, OWNER, {"saturation": NUMBER}))
    party = host()
    ada = party.join()
    hunger = real(ada, Hunger)
    hunger.points, hunger.saturation, hunger.exhaustion = 17, 2, 1
    party.step(6)
    assert ada.get(Hunger) == Hunger(points=17, saturation=2)


def test_a_new_line_reaches_an_item_that_is_at_rest(add_line, host):
    add_line(Replicated(Mood, OTHERS, {"feeling": WORD}))
    party = host()
    ada = party.join()
    make_dropped_item(ItemStack("diamond"), (9.5, 64, 0.5))
    party.step(120)
    [(item, dropped)] = esper.get_component(DroppedItem)
    dropped.stack = ItemStack("diamond", 2)
    party.step(12)
    assert ada.get(DroppedItem, ada.replica_of(item)).stack.count == 2
    esper.add_component(item, Mood("shiny"))
    party.until(lambda: ada.query(Mood))


def test_games_whose_lists_differ_have_different_versions(add_line):
    before = game_version.__wrapped__()
    add_line(Replicated(Mood, OWNER, {"feeling": WORD}))
    assert game_version.__wrapped__() != before


def test_only_the_component_that_has_changed_is_sent(party):
    ada, bob = party.join("Ada"), party.join("Bob")
    party.step(30)
    own, snapshots = ada.world.events.reader(OwnComponents), bob.world.events.reader(Snapshot)
    own.any()  # These two skip what has been sent so far.
    snapshots.any()
    real(ada, Inventory).slots[20] = ItemStack("dirt")
    party.step(12)
    assert [len(message.changes) for message in own] == [1]
    assert [update for snapshot in snapshots for update in snapshot.updates] == []
    real(ada, Appearance).model = "woolback"
    party.step(24)
    assert [len(update.changes) for snapshot in snapshots for update in snapshot.updates] == [1]


@pytest.mark.parametrize(
    ("component", "values"),
    [
        (Health, ["full", 20]),
        (Health, [float("nan"), 20]),
        (Health, [1e30, 20]),
        (Health, [20]),
        (Appearance, ["x" * 201]),
        (Inventory, [[None] * 257]),
        (Inventory, [[["air"]] * 36]),
    ],
)
def test_a_value_of_the_wrong_type_or_out_of_bounds_is_refused(component, values):
    with pytest.raises(msgspec.ValidationError):
        Replicator(OWNER).apply(0, [change(component, values)])


def test_a_host_can_remove_only_the_components_that_a_player_can_do_without(party):
    ada = party.join()
    link = real(ada, Remote).link
    link.send(OwnComponents([change(Sleeping, [1])]))
    party.until(lambda: ada.get(Sleeping))
    link.send(OwnComponents([change(Health, None), change(Sleeping, None)]))
    party.until(lambda: not ada.get(Sleeping))
    assert (ada.get(Health), ada.ended) == (Health(), None)


def test_a_component_that_is_not_on_the_list_ends_the_connection(party):
    ada = party.join()
    real(ada, Remote).link.send(OwnComponents([(999, msgspec.Raw(msgspec.msgpack.encode([])))]))
    assert "makes no sense" in party.until(lambda: ada.ended)
