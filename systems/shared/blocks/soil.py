"""Bare soil: a block that another, such as grass, `spreads_over`, and that nothing covers."""

from operator import is_
from typing import NamedTuple

import numpy as np

from components import Chunk
from components.content.states import BlockState, LightFilter
from components.transient import transient
from components.voxels.grid import ColumnKey, around
from components.voxels.sections import Section
from systems.core.world import World
from systems.shared.chunks.palettes import may_hold

FINDINGS_PER_SWEEP = 32
"""Those about unloaded columns are dropped each time that there are this many more."""


def covers_soil(state: BlockState) -> bool:
    """Whether a block keeps grass and its like from the soil under it."""
    return state.filter is LightFilter.OPAQUE or state.definition.fluid


class _Finding(NamedTuple):
    sections: tuple[Section, ...]
    """Read-only, so the finding holds for as long as the column has these very objects."""
    has_bare_soil: bool


@transient()
class BareSoil:
    """Finds out which columns have any. Few do, so nearly all grass has nowhere to spread to."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._findings: dict[ColumnKey, _Finding] = {}
        self._definitions: object = None
        self._is_soil = np.zeros(0, np.bool_)

    def is_in_or_beside(self, key: ColumnKey) -> bool:
        """Whether a column, or a loaded one of the eight round it, has some."""
        self._follow_content()
        for chunk in filter(None, map(self._world.blocks.chunks.get, around(key))):
            finding = self._findings.get(chunk.key)
            if finding is None or not all(map(is_, finding.sections, chunk.blocks.stack)):
                finding = self._examine(chunk)
            if finding.has_bare_soil:
                return True
        return False

    def _examine(self, chunk: Chunk) -> _Finding:
        if len(self._findings) % FINDINGS_PER_SWEEP == 0:
            for key in self._findings.keys() - self._world.blocks.chunks.keys():
                del self._findings[key]
        sections = chunk.blocks.snapshot()
        finding = self._findings[chunk.key] = _Finding(sections, self._search(sections))
        return finding

    def _follow_content(self) -> None:
        # A reload of mods makes another dict of blocks. A placeholder adds a state.
        content = self._world.content
        if content.blocks is self._definitions and len(content.states) == len(self._is_soil):
            return
        self._definitions = content.blocks
        self._findings.clear()
        self._is_soil = np.zeros(len(content.states), np.bool_)
        soils = {block.spreads_over for block in content.blocks.values() if block.spreads_over}
        for soil in soils & content.blocks.keys():
            self._is_soil[[state.id for state in content.states_named(soil)]] = True

    def _search(self, sections: tuple[Section, ...]) -> bool:
        covers = self._world.content.by_id(covers_soil, np.bool_)
        for level, section in enumerate(sections):
            if not may_hold(section, self._is_soil):
                continue
            is_soil = self._is_soil.take(section)
            if not covers.take(section[1:][is_soil[:-1]]).all():
                return True
            # The top layer is under the next section, or else under the open sky.
            above = sections[level + 1 : level + 2]
            if is_soil[-1].any() and not (above and covers.take(above[0][0][is_soil[-1]]).all()):
                return True
        return False
