"""What the systems that keep a guest's replica of the host's world have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from components import Phrase
from components.events.builtin import one_line
from game.modding.registry import ModRegistry
from game.network.client.echoes import Echoes
from game.network.client.request import Disconnected
from game.network.client.unconfirmed import Unconfirmed
from game.network.protocol.link import Link
from game.network.protocol.messages import UseListeners
from game.network.protocol.mod_files import BAD_DATA_ERRORS
from systems import System


@dataclass(slots=True)
class Host:
    """A service for a guest's systems: the link to the host, and what it has sent that is on no entity."""

    link: Link
    player: int
    """The guest's own entity, in the guest's world."""
    states: list[str]
    """The block state that each of the host's block ids stands for."""
    registry: ModRegistry
    files: bytes
    """The mods' textures and sounds. A reload that leaves them as they are does not send them again."""
    player_names: list[str] = field(default_factory=list)
    """The names of everyone who is playing."""
    use_listeners: UseListeners = field(default_factory=lambda: UseListeners([], []))
    unconfirmed: Unconfirmed = field(default_factory=Unconfirmed)
    echoes: Echoes = field(default_factory=Echoes)


@contextmanager
def disconnecting_on_bad_data() -> Iterator[None]:
    """Turn the errors that bad data causes into `Disconnected`.

    A message can have the right types and still make no sense. That ends the connection, and not the game.
    """
    try:
        yield
    except Disconnected:
        raise
    except BAD_DATA_ERRORS as error:
        raise Disconnected(
            one_line(Phrase("The host sent something that makes no sense: {error}", error=error))
        ) from error


class ReplicaSystem(System):
    """The base of the systems that act on the host's messages, which reach them as events."""

    def process(self, dt: float) -> None:
        with disconnecting_on_bad_data():
            self.update(dt)

    def update(self, dt: float) -> None:
        """Do the system's work for one tick. An error that bad data causes here only disconnects."""
        raise NotImplementedError
