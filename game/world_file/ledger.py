"""The ledger, which says what each look-up in a world file should find.

A checksum cannot show that a row is missing. One flipped bit in an index is enough to hide a row, and a
hidden column would look like land that has yet to be generated. So the ledger holds the total of the
checksums in each *group*, the rows that are read together. A group with no rows has the total 0.

The totals are stored in pages, one for each square area of columns. A root page has the totals of the groups
that are in no column, and also the total of all the other pages' checksums, as in a hash tree.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from game.world_file.packing import pack, unpack
from game.world_file.tables import COLUMNS, ENTITIES, LEDGER, Row, Table, checksum_of

AREA_COLUMNS = 8
"""The side of a page's area. Saving a column rewrites its whole page."""
ROOT = "root"


class Group(NamedTuple):
    """The rows of a table that belong to one column, or that belong to none."""

    table: str
    x: int | None = None
    z: int | None = None

    @property
    def area(self) -> str:
        """The name of the page that has its total."""
        if self.x is None or self.z is None:
            return ROOT
        return f"{self.x // AREA_COLUMNS} {self.z // AREA_COLUMNS}"


OTHER_PAGES = Group(LEDGER.name)


def group_of(table: Table, row: Row) -> Group:
    if table is COLUMNS:
        x, z, _ = row
    elif table is ENTITIES:
        _, x, z, _ = row
    else:
        return Group(table.name)
    return Group(table.name, x, z)


class Ledger:
    """A file's ledger. `pages` has the packed totals of each area."""

    def __init__(self, pages: dict[str, bytes]) -> None:
        self.pages = pages

    def is_whole(self) -> bool:
        """Whether it has the root, and exactly the pages that the root counts."""
        others = sum(checksum_of(LEDGER, page) for page in self.pages.items() if page[0] != ROOT)
        return ROOT in self.pages and self.total(OTHER_PAGES) == others

    def total(self, group: Group) -> int:
        return self._totals(group.area).get(group, 0)

    def totals(self) -> Iterator[tuple[Group, int]]:
        """Every group of the world's own rows, with its total."""
        for area in self.pages:
            for group, total in self._totals(area).items():
                if group != OTHER_PAGES:
                    yield Group(*group), total

    def pages_after(self, changes: Mapping[Group, int]) -> dict[str, bytes]:
        """The pages that adding `changes` to the totals would alter. The ledger itself stays as it is."""
        by_area = {ROOT: self._totals(ROOT)}
        for group, change in changes.items():
            if group.area not in by_area:
                by_area[group.area] = self._totals(group.area)
            by_area[group.area][group] += change
        root = by_area.pop(ROOT)
        pages = {area: _packed(totals) for area, totals in by_area.items()}
        for area, page in pages.items():
            root[OTHER_PAGES] += checksum_of(LEDGER, (area, page))
            if area in self.pages:
                root[OTHER_PAGES] -= checksum_of(LEDGER, (area, self.pages[area]))
        return pages | {ROOT: _packed(root)}

    def _totals(self, area: str) -> Counter[Group]:
        return Counter(unpack(self.pages[area], dict) if area in self.pages else {})


def _packed(totals: Counter[Group]) -> bytes:
    return pack({group: total for group, total in totals.items() if total})
