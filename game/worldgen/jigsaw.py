"""Growing one site from its first piece, by attaching others at the joints (jigsaw generation)."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from random import Random

from components import Content
from components.content.sites import Placement, Site
from components.voxels.grid import COMPASS, HEIGHT, moved
from game.worldgen.height_map import SEA_LEVEL
from game.worldgen.pieces import Joint, PlacedPiece, TurnedPiece
from systems.core.workers import give_way

URGENT_SHARE = 0.5
"""Once a site has this share of its pieces, those that it needs and lacks are tried first."""


class Jigsaw:
    """One attempt to lay a site out round a middle.

    `piece` gives a piece in the site's style, by its name and its quarter turns. `ground` gives the y of the
    ground's top block at an x and a z.
    """

    def __init__(
        self,
        content: Content,
        site: Site,
        middle: tuple[int, int],
        random: Random,
        piece: Callable[[str, int], TurnedPiece],
        ground: Callable[[int, int], int],
    ) -> None:
        self._definitions = content.pieces
        self._site = site
        self._middle = middle
        self._random = random
        self._piece = piece
        self._ground = ground
        self.placed: list[PlacedPiece] = []
        self._counts = Counter[str]()
        self._known_entrances: dict[tuple[str, int], list[tuple[TurnedPiece, Joint]]] = {}
        self._waiting: deque[tuple[PlacedPiece, Joint]] = deque()
        self._failed: list[tuple[PlacedPiece, Joint]] = []
        """The open joints: those yet to be tried, and those at which nothing fitted."""

    def begin(self) -> bool:
        """Lay out just enough to know whether the place suits the site."""
        start = self._start()
        for placed in (start, *(self._exactly(start, each) for each in self._site.plan)):
            if not self._suits_ground(placed):
                return False
            self._add(placed)
        self._waiting.extend((placed, joint) for placed in self.placed for joint in placed.piece.joints)
        while self._lacking():
            if not self._grow():
                return False
        return True

    def finish(self) -> list[PlacedPiece]:
        """Lay out the rest, after `begin` has succeeded. Gives all the pieces, the first one first."""
        while self._grow():
            pass
        for parent, joint in (*self._failed, *self._waiting):
            self._attach(parent, joint, self._site.plugs)
        return self.placed

    def _start(self) -> PlacedPiece:
        site, (x, z) = self._site, self._middle
        piece = self._piece(site.start, 0 if site.plan else below(self._random, len(COMPASS)))
        width, _, depth = piece.size
        y = self._ground(x, z) - piece.definition.sunk if site.level is None else site.level
        corner = x - width // 2, y, z - depth // 2
        return PlacedPiece(site.start, piece, corner, site.level is None, site.grades)

    def _exactly(self, start: PlacedPiece, placement: Placement) -> PlacedPiece:
        piece = self._piece(placement.piece, placement.quarters)
        x, y, z = moved(start.corner, placement.at)
        if placement.on_ground:
            width, _, depth = piece.size
            y = self._ground(x + width // 2, z + depth // 2) - piece.definition.sunk + placement.at[1]
        return PlacedPiece(placement.piece, piece, (x, y, z), placement.on_ground, self._site.grades)

    def _grow(self) -> bool:
        """Try the oldest open joint, so that the site grows evenly. False if it can grow no more."""
        if not self._waiting or len(self.placed) >= self._site.pieces + len(self._site.plan):
            return False
        parent, joint = self._waiting.popleft()
        if attached := self._attach(parent, joint, joint.leads_to):
            placed, entrance = attached
            self._waiting.extend((placed, each) for each in placed.piece.joints if each is not entrance)
        else:
            self._failed.append((parent, joint))
        return True

    def _attach(
        self, parent: PlacedPiece, joint: Joint, names: tuple[str, ...]
    ) -> tuple[PlacedPiece, Joint] | None:
        """Add the first of some pieces that fits at a joint, and return it with its own joint."""
        give_way()
        for name in self._in_order(names):
            for placed, entrance in self._ways(parent, joint, name):
                is_free = self._is_in_reach(placed) and not any(map(placed.overlaps, self.placed))
                if is_free and self._suits_ground(placed):
                    self._add(placed)
                    return placed, entrance
        return None

    def _add(self, placed: PlacedPiece) -> None:
        self.placed.append(placed)
        self._counts[placed.name] += 1

    def _lacking(self) -> list[str]:
        return [name for name in self._site.needs if not self._counts[name]]

    def _in_order(self, names: tuple[str, ...]) -> list[str]:
        """The pieces that are below their limits, shuffled so that heavy ones tend to be first."""
        pieces = self._definitions
        allowed = [name for name in names if self._counts[name] != pieces[name].limit]
        allowed.sort(key=lambda name: -(self._random.random() ** (1 / pieces[name].weight)))
        if len(self.placed) >= self._site.pieces * URGENT_SHARE:
            lacking = self._lacking()
            allowed.sort(key=lambda name: name not in lacking)
        return allowed

    def _ways(self, parent: PlacedPiece, joint: Joint, name: str) -> Iterator[tuple[PlacedPiece, Joint]]:
        """Each way to attach a piece at a joint, with the piece's own joint."""
        x, y, z = moved(moved(parent.corner, joint.cell), joint.step)
        on_surface = parent.on_surface and joint.cell[1] >= parent.piece.definition.sunk
        if on_surface:  # The joint is level with the ground, so a doorway can be walked into.
            y = self._ground(x, z)
        ways = self._entrances(name, (joint.heading + 2) % len(COMPASS))
        for piece, entrance in sorted(ways, key=lambda _: self._random.random()):
            corner = moved((x, y, z), entrance.cell, -1)
            yield PlacedPiece(name, piece, corner, on_surface, self._site.grades), entrance

    def _entrances(self, name: str, heading: int) -> list[tuple[TurnedPiece, Joint]]:
        """Each way to turn a piece so that one of its entrances has a heading, with that entrance."""
        if (name, heading) not in self._known_entrances:
            self._known_entrances[name, heading] = [
                (piece, entrance)
                for piece in (self._piece(name, quarters) for quarters in range(len(COMPASS)))
                for entrance in piece.joints
                if entrance.is_entrance and entrance.heading == heading
            ]
        return self._known_entrances[name, heading]

    def _is_in_reach(self, placed: PlacedPiece) -> bool:
        (x, z), radius = self._middle, self._site.radius
        west, _, north = placed.corner
        width, _, depth = placed.piece.size
        return x - radius < west <= x + radius - width and z - radius < north <= z + radius - depth

    def _suits_ground(self, placed: PlacedPiece) -> bool:
        site = self._site
        xs, ys, zs = map(placed.span, range(3))
        if not (ys[0] > 0 and ys[-1] < HEIGHT):
            return False
        if not placed.on_surface and (site.cover is None or placed.piece.definition.rises):
            return True
        heights = [self._ground(x, z) for x in (xs[0], xs[-1]) for z in (zs[0], zs[-1])]
        if not placed.on_surface:
            return ys[-1] + (site.cover or 0) <= min(heights)
        if max(heights) - min(heights) > site.unevenness:
            return False
        if site.depth is None:
            return min(heights) >= SEA_LEVEL
        return max(heights) <= SEA_LEVEL - site.depth and ys[-1] <= SEA_LEVEL


def below(random: Random, limit: int) -> int:
    """Only `Random.random` is promised to give the same numbers in every version of Python."""
    return int(random.random() * limit)
