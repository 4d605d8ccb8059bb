"""The component that ties a player to the machine that plays them."""

from collections import deque
from dataclasses import dataclass, field

from game.network.protocol.link import Link
from game.network.protocol.messages import Message, Step

MAX_STEPS = 30


@dataclass(slots=True, eq=False)
class Remote:
    """The host's systems each send to the entities that have one."""

    link: Link
    seat: int
    """Guests take turns by it, so that the work of telling them is spread over the ticks."""
    last: Step
    """The last that was acted on."""
    look: tuple[float, float]
    slot: int
    """As the guest knows them, to tell when something else has changed them."""
    steps: deque[Step] = field(default_factory=deque)
    actions: deque[tuple[int, object]] = field(default_factory=lambda: deque(maxlen=256))
    """Each with the number of its step."""
    forms: dict[str, list[str]] = field(default_factory=dict)
    """Those that they have yet to answer, with the buttons of each."""
    starved: int = 0
    """Ticks since there was a step to act on."""
    spare: int = 0
    """The fewest steps that have been left waiting lately."""
    last_news: int = 0
    """The tick on which they were last sent sounds and particles."""
    pockets: object = None
    """What their last `Pockets` was made from."""
    _told: dict[type, Message] = field(default_factory=dict)

    def due(self, ticks: int, every: int) -> bool:
        return ticks % every == self.seat % every

    def tell(self, message: Message) -> None:
        """Send it, unless it is the same as the last of its kind."""
        if self._told.get(type(message)) != message:
            self._told[type(message)] = message
            self.link.send(message)
