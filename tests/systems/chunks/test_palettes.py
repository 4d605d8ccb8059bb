"""A palette rules a section out only if the section truly lacks a block."""

import numpy as np

from components.voxels.sections import Sections
from systems.shared.chunks import palettes
from systems.shared.chunks.palettes import may_hold

IS_SEVEN = np.arange(1000) == 7


def test_a_section_is_ruled_out_until_the_block_is_written_to_it():
    sections = Sections.of(np.arange(4096, dtype=np.uint16).reshape(16, 16, 16) % 5, 0)
    assert not may_hold(sections.stack[0], IS_SEVEN)
    for block, is_held in ((7, True), (999, False)):
        sections.writable(0)[15, 15, 15] = block
        assert may_hold(sections.stack[0], IS_SEVEN)
        sections.snapshot()
        assert may_hold(sections.stack[0], IS_SEVEN) == is_held


def test_a_palette_goes_with_its_section():
    section = Sections.of(np.arange(4096, dtype=np.uint16).reshape(16, 16, 16) % 9, 0).stack[0]
    assert may_hold(section, IS_SEVEN)
    key = id(section)
    assert key in palettes._palettes
    del section
    assert key not in palettes._palettes
