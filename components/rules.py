"""The state that belongs to a world as a whole: its game rules and its clock."""

from dataclasses import dataclass, field
from enum import StrEnum

from components.checked import POSITIVE, Checked
from components.transient import transient

TICKS_PER_SECOND = 60
TICK = 1 / TICKS_PER_SECOND
"""The fixed timestep of the simulation, in seconds."""
RANDOM_TICK_SECONDS = 60
"""The average time between one block's random ticks."""
DAWN_HOUR = 5.75
DUSK_HOUR = 18.75
"""Night lasts from dusk to dawn, which are in the twilight after sunset and before sunrise."""


class Difficulty(StrEnum):
    """How many hostile creatures come, and how hard they hit. A peaceful world has none, and no hunger."""

    PEACEFUL = "peaceful"
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


@dataclass(slots=True)
class Rules(Checked):
    """A world's game rules, in blocks and seconds. Systems read them each tick, so changes apply at once."""

    walk_speed: float = field(default=4.317, metadata=POSITIVE)
    """In blocks a second."""
    gravity: float = 32.0
    """The speed that a falling body gains each second."""
    jump_height: float = 1.252
    day_length: float = field(default=1200.0, metadata=POSITIVE)
    """The seconds that a whole day and night take."""
    reach: float = 4.5
    """How far from their eyes a player can dig and build."""
    difficulty: Difficulty = Difficulty.NORMAL
    spawning: bool = True
    """Whether creatures come into the world by themselves."""
    immutable: bool = False
    """Players cannot dig or place. Commands and scripts still can."""
    name_tags: bool = True
    """Whether other players' names show over their heads."""
    fights: bool = False
    """Whether players can hurt each other."""
    explosions: bool = True
    """Whether a blast does any damage."""
    keep_belongings: bool = False
    """Whether players keep what they carry when they die."""
    guest_commands: bool = False
    guest_scripts: bool = False
    """Whether guests may use commands and scripts. A creative world begins with both on."""
    weather: bool = True
    """Whether the weather changes by itself."""
    fire_spreads: bool = True
    """Whether fire burns blocks and spreads. It is off in a world that was made before there was fire."""


@transient("fraction")
@dataclass(slots=True)
class Clock(Checked):
    """A world's time. It moves only when the world ticks."""

    ticks: int = 0
    day: int = 0
    hour: float = 12.0
    """From 0 to 24. The sun rises at 6 and sets at 18."""
    fraction: float = 1.0
    """For interpolation: where the frame being drawn is between the last two ticks, from 0 to 1."""

    @property
    def seconds(self) -> float:
        """The simulated time since the world began."""
        return self.ticks * TICK

    @property
    def night(self) -> bool:
        """Whether it is dark enough for sleep, and for hostile creatures in the open."""
        return not DAWN_HOUR <= self.hour < DUSK_HOUR
