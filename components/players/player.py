"""The components that make a body a player, and a player's view of the world."""

from dataclasses import dataclass, field
from enum import StrEnum

from pyglm import glm

from components.checked import Checked
from components.entities.intent import Hit
from components.voxels.grid import Cell

MAX_VIEW_DISTANCE = 32
ISOMETRIC_PITCH = -35.264
"""Along a cube's diagonal, so that its three sides look alike in size."""
FULL_DRAW = 1.0
"""Seconds to draw a bow."""


class Mode(StrEnum):
    """Survival players dig for their blocks. Creative players fly and never run out."""

    SURVIVAL = "survival"
    CREATIVE = "creative"


@dataclass(slots=True)
class Player(Checked):
    """Marks a player."""

    mode: Mode = Mode.SURVIVAL
    name: str = "Player"
    auto_jump: bool | None = field(default=None, metadata={"saved": False})
    """A script's choice, in place of the setting."""
    jump_held: bool = False
    since_jump: float = 60.0
    """Seconds since jump was last pressed, to tell a double tap."""


@dataclass(slots=True)
class Hand:
    """What a body is pointing at and doing to it."""

    target: Hit | None = None
    entity: int | None = None
    """A body that is in front of `target`, and within reach."""
    using: bool = False
    """Use was already down on the last tick."""
    progress: float = 0.0
    """How far the target has been dug, from 0 to 1."""
    attack_wait: float = 0.0
    use_wait: float = 0.0
    """Seconds until a held button acts again."""
    swing_wait: float = 0.0
    strike_wait: float = 0.0
    """Seconds until it can land another blow, however the button is pressed."""
    engaged: str | None = None
    """The item that use is being held down on, such as food or a bow."""
    engaged_for: float = 0.0


@dataclass(slots=True)
class Viewer(Checked):
    """Keeps the terrain loaded for `distance` columns around an entity."""

    distance: int = 8
    limit: int = MAX_VIEW_DISTANCE
    """The furthest that the setting can take it, which a host may lower."""


@dataclass(slots=True)
class LocalControl:
    """Marks the body that this machine's keyboard and mouse drive."""


@dataclass(slots=True)
class Guest:
    """Marks a player who is playing from another machine. A `promoted` one has the host's powers."""

    promoted: bool = False


@dataclass(slots=True)
class Away:
    """Marks a player whom nobody is playing. Nothing hunts or hurts them."""


@dataclass(slots=True, frozen=True)
class Selection:
    """The corners of the box that a player's commands work on."""

    first: Cell
    second: Cell


class View(StrEnum):
    """Where a camera is, for its entity."""

    FIRST_PERSON = "first-person"
    BEHIND = "behind"
    IN_FRONT = "in-front"
    ISOMETRIC = "isometric"
    FIXED = "fixed"
    """It stays where it is put, looking down."""


@dataclass(slots=True)
class Camera:
    """Draws the world through its entity's eyes. The camera systems fill in the fields from `eye` on."""

    field_of_view: float = 70.0
    """Vertical, in degrees."""
    bobbing: bool = True
    detail: int = MAX_VIEW_DISTANCE
    """Columns. Further off, shading is simpler, and a little further still small plants are left out."""
    view: View = View.FIRST_PERSON
    subject: int | None = None
    """Another entity to follow."""
    quarter: int = 0
    wanted_zoom: float = 11.0
    """The isometric view's quarter turns clockwise, and the blocks from its middle to its top."""

    eye: glm.dvec3 = field(default_factory=glm.dvec3)
    yaw: float = 0.0
    pitch: float = 0.0
    roll: float = 0.0
    zoom: float = 11.0
    ceiling: int | None = None
    """The isometric view shows nothing above this height."""
    widening: float = 1.0
    """The field of view is multiplied by this, to give a sense of speed."""
