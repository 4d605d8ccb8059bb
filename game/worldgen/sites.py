"""Structures that span many columns, such as villages: where they are, and what each column has of them.

The world is cut into squares, and each square has at most one site of a kind. Its plan depends only on the
seed and its square, so each column that it touches can work the plan out again, and stamp just its own part.
"""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from itertools import product
from math import dist, inf
from random import Random
from threading import Lock
from typing import NamedTuple

from components import BlockData, Content
from components.content.sites import Site, Style
from components.voxels.blocks import KEEP
from components.voxels.grid import SIZE, Cell, ColumnKey, around
from game.worldgen import stamping
from game.worldgen.ground import Column
from game.worldgen.height_map import BIOME, GROUND, MARGIN, HeightMap
from game.worldgen.jigsaw import Jigsaw, below
from game.worldgen.pieces import PlacedPiece, TurnedPiece, overlap, swapped
from game.worldgen.stamping import CLEARING
from game.worldgen.stamping import clearings as clearings
from systems.core.workers import give_way

PLANS_KEPT = 512
HEIGHTS_KEPT = 4096
MAX_SEARCH_RINGS = 8
"""`locate` gives up after this many rings of squares."""
PLAIN = Style(biomes=())
Square = tuple[int, int]


class Plan(NamedTuple):
    """One site, as it is laid out in the world."""

    pieces: list[PlacedPiece]
    middle: Cell
    """Over the middle of its first piece's floor, or of the ground there."""
    style: Style
    xs: range
    zs: range
    """All that its pieces cover."""


class Draft:
    """A site that takes no account of other kinds of site, and so needs none of them to be planned.

    Most drafts are far from the column that asked, so the layout is finished only when it is wanted.
    """

    def __init__(self, jigsaw: Jigsaw, radius: int, middle: Cell, style: Style) -> None:
        self._jigsaw = jigsaw
        self._middle = middle
        self._style = style
        self._plan: Plan | None = None
        self._finishing = Lock()
        self.xs, self.zs = (self._bounds(axis, radius) for axis in (0, 2))
        """All that its pieces could come to cover."""

    def plan(self) -> Plan:
        with self._finishing:
            if self._plan is None:
                pieces = self._jigsaw.finish()
                spans = (_span_of_all(pieces, axis) for axis in (0, 2))
                self._plan = Plan(pieces, self._middle, self._style, *spans)
            return self._plan

    def _bounds(self, axis: int, radius: int) -> range:
        so_far, centre = _span_of_all(self._jigsaw.placed, axis), self._middle[axis]
        return range(min(so_far.start, centre - radius), max(so_far.stop, centre + radius))


class Sites:
    """Plans, finds and builds every kind of site in a world's content. It is safe on any thread."""

    def __init__(
        self,
        seed: int,
        content: Content,
        height_map: Callable[[ColumnKey], HeightMap],
        is_old: Callable[[ColumnKey], bool],
        heights_at: Callable[[int, int], HeightMap],
    ) -> None:
        """`is_old` says whether a column was made before there were built-in sites, so would cut one off.

        `heights_at` gives the height map of just one x and z, which is far quicker than a column's.
        """
        self._is_old = is_old
        self._seed = seed
        self._content = content
        self._sites = dict(content.sites)
        self._biomes = list(content.biomes)
        self._height_map = height_map
        self._heights_at = lru_cache(maxsize=HEIGHTS_KEPT)(heights_at)
        self._piece = cache(self._make_piece)
        self._draft = lru_cache(maxsize=PLANS_KEPT)(self._make_draft)
        self._drafting = lru_cache(maxsize=PLANS_KEPT)(lambda name, square: Lock())
        """A lock for each plan. Threads that want the same one wait for the first of them to make it."""
        self.plan = lru_cache(maxsize=PLANS_KEPT)(self._make_plan)
        """The `Plan` of a kind of site in a square, or None if it has none."""

    def locate(self, name: str, near: Cell) -> Cell | None:
        """The middle of the site of a kind that is nearest across the land."""
        if name not in self._sites:
            return None
        site, place = self._sites[name], (near[0], near[2])
        x, z = (part // site.spacing for part in place)
        squares = around((x, z), MAX_SEARCH_RINGS)
        best, best_distance = None, inf
        for least_distance, square in sorted((_distance_to(site, each, place), each) for each in squares):
            if least_distance >= best_distance:
                break
            plan = self.plan(name, square)
            if plan and (distance := dist(place, plan.middle[::2])) < best_distance:
                best, best_distance = plan.middle, distance
        return best

    def site_at(self, cell: Cell) -> str:
        """The kind of site that has a piece at a cell, or just beside it on the surface."""
        x, y, z = cell
        xs, ys, zs = (range(part - CLEARING, part + CLEARING + 1) for part in cell)
        for name, _, placed in self._pieces_in(xs, zs):
            if placed.on_surface and overlap(placed.span(1), ys):
                return name
            if x in placed.span(0) and y in placed.span(1) and z in placed.span(2):
                return name
        return ""

    def near(self, key: ColumnKey) -> list[PlacedPiece]:
        """The pieces that are in a column, or on the surface so near that their clearings affect it."""
        xs, zs = (stamping.span_of(key, axis) for axis in (0, 2))
        reach = MARGIN + CLEARING
        wide = (range(span.start - reach, span.stop + reach) for span in (xs, zs))
        return [
            placed for _, _, placed in self._pieces_in(*wide) if placed.on_surface or _is_in(placed, xs, zs)
        ]

    def stamp(self, column: Column, key: ColumnKey, pieces: list[PlacedPiece], height_map: HeightMap) -> None:
        """Write what a column has of the pieces `near` it. It must be of the world's full height."""
        if not pieces:
            return
        ground = stamping.grade(self._content, column, key, pieces, height_map)
        for _, plan, placed in self._pieces_in(*(stamping.span_of(key, axis) for axis in (0, 2))):
            give_way()
            foundation = KEEP
            if name := placed.piece.definition.foundation:
                foundation = swapped(self._content, self._content.block(name), plan.style.swaps).id
            stamping.stamp(column, key, placed, ground, foundation)

    def block_data(self, key: ColumnKey) -> dict[Cell, BlockData]:
        """What the blocks of a new column hold, and the creatures that are to be made in it."""
        inside = self._pieces_in(*(stamping.span_of(key, axis) for axis in (0, 2)))
        furnished = [placed for _, _, placed in inside if placed.piece.contents or placed.piece.creatures]
        if not furnished:
            return {}
        ground = stamping.graded_ground(key, self.near(key), self._height_map(key))
        found: dict[Cell, BlockData] = {}
        for placed in furnished:
            for cell, data in stamping.block_data(self._content, key, placed, ground):
                found.setdefault(cell, data).values |= data.values
        return found

    def _pieces_in(self, xs: range, zs: range) -> Iterator[tuple[str, Plan, PlacedPiece]]:
        for name in self._sites:
            for square, draft in self._drafts_in(name, xs, zs):
                if self.plan(name, square):
                    yield from ((name, draft, placed) for placed in draft.pieces if _is_in(placed, xs, zs))

    def _drafts_in(self, name: str, xs: range, zs: range) -> Iterator[tuple[Square, Plan]]:
        spacing = self._sites[name].spacing
        for x in range(xs[0] // spacing, xs[-1] // spacing + 1):
            for z in range(zs[0] // spacing, zs[-1] // spacing + 1):
                with self._drafting(name, (x, z)):
                    draft = self._draft(name, (x, z))
                if draft and _covers(draft, xs, zs) and _covers(plan := draft.plan(), xs, zs):
                    yield (x, z), plan

    def _make_plan(self, name: str, square: Square) -> Plan | None:
        with self._drafting(name, square):
            draft = self._draft(name, square)
        return draft.plan() if draft and not self._meets_another(name, draft.plan()) else None

    def _make_draft(self, name: str, square: Square) -> Draft | None:
        site = self._sites[name]
        random = Random(f"{self._seed} {name} {square}")
        for _ in range(site.tries):
            # A site stays inside its own square, so two of a kind never meet.
            x, z = (
                part * site.spacing + site.radius + below(random, site.spacing - 2 * site.radius)
                for part in square
            )
            if _is_built_in(name) and self._is_old((x // SIZE, z // SIZE)):
                continue
            biome = self._biomes[self._at(BIOME, x, z)]
            if random.random() >= site.biomes.get(biome, 0):
                continue
            style = next((each for each in site.styles if biome in site.styles[each].biomes), "")
            piece = partial(self._piece, name, style)
            jigsaw = Jigsaw(self._content, site, (x, z), random, piece, partial(self._at, GROUND))
            if jigsaw.begin():
                first = jigsaw.placed[0]
                floor = first.corner[1] + first.piece.definition.sunk
                draft = Draft(jigsaw, site.radius, (x, floor + 1, z), site.styles.get(style, PLAIN))
                may_be_cut_off = _is_built_in(name) and self._touches_old_land(draft)
                if not (may_be_cut_off and self._touches_old_land(draft.plan())):
                    return draft
        return None

    def _make_piece(self, site_name: str, style_name: str, name: str, quarters: int) -> TurnedPiece:
        site = self._sites[site_name]
        style = site.styles.get(style_name, PLAIN)
        piece = self._content.pieces[style.stand_ins.get(name, name)]
        return TurnedPiece(self._content, piece, quarters, style.swaps, flooded=site.depth is not None)

    def _touches_old_land(self, area: Draft | Plan) -> bool:
        xs, zs = (
            range((span[0] - CLEARING) // SIZE, (span[-1] + CLEARING) // SIZE + 1)
            for span in (area.xs, area.zs)
        )
        return any(map(self._is_old, product(xs, zs)))

    def _meets_another(self, name: str, plan: Plan) -> bool:
        """Whether a piece overlaps one of a built-in site that was declared earlier."""
        for other_name in self._sites:
            if other_name == name or not _is_built_in(other_name):
                break
            for _, other in self._drafts_in(other_name, plan.xs, plan.zs):
                if any(one.overlaps(another) for one, another in product(plan.pieces, other.pieces)):
                    return True
        return False

    def _at(self, layer: int, x: int, z: int) -> int:
        return int(self._heights_at(x, z).item(layer))


def sites_of(generator: object) -> Sites | None:
    """A generator's sites, if it builds any."""
    sites = getattr(generator, "sites", None)
    return sites if isinstance(sites, Sites) else None


def _is_built_in(name: str) -> bool:
    return ":" not in name


def _covers(area: Draft | Plan, xs: range, zs: range) -> bool:
    return bool(overlap(area.xs, xs) and overlap(area.zs, zs))


def _is_in(placed: PlacedPiece, xs: range, zs: range) -> bool:
    west, _, north = placed.corner
    width, _, depth = placed.piece.size
    return west < xs.stop and xs.start < west + width and north < zs.stop and zs.start < north + depth


def _span_of_all(pieces: list[PlacedPiece], axis: int) -> range:
    spans = [placed.span(axis) for placed in pieces]
    return range(min(span.start for span in spans), max(span.stop for span in spans))


def _distance_to(site: Site, square: Square, place: tuple[int, int]) -> float:
    """The least distance from a place at which the middle of a site in a square can be."""
    west, north = square[0] * site.spacing + site.radius, square[1] * site.spacing + site.radius
    room = site.spacing - 2 * site.radius
    x, z = place
    return dist(place, (min(max(x, west), west + room), min(max(z, north), north + room)))
