"""One long array of quads on the GPU, which the terrain's shader reads as a buffer texture.

A buffer texture may hold as few as 65,536 texels, so the array is cut into pages of whatever size the driver
allows. On a graphics card, one page holds it all.
"""

import ctypes
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from systems.rendering.culling import COUNT, FIRST, Ints
from systems.rendering.gl import driver
from systems.rendering.gl.free_list import FreeList
from systems.rendering.gl.resources import GlResources, bind_texture

QUAD_BYTES = 16
"""One texel of four 32-bit words."""
INITIAL_QUADS = 1 << 14
"""Few, because a driver may take all of a buffer's memory at once, and the horizon's pool may stay empty."""
MAX_PAGE_QUADS = 1 << 27
"""Past this, a vertex's number would not fit in 32 bits."""


class Page:
    """A buffer texture that can grow."""

    def __init__(self, resources: GlResources) -> None:
        self._texture = resources.texture()
        self._buffer = resources.buffer()
        self._spare = resources.buffer()
        """Empty, except while `grow` copies from one buffer to the other."""
        self.capacity = 0

    def bind(self) -> None:
        bind_texture("quads", gl.GL_TEXTURE_BUFFER, self._texture)

    def write(self, first: int, quads: NDArray[np.uint32]) -> None:
        gl.glBindBuffer(gl.GL_TEXTURE_BUFFER, self._buffer)
        gl.glBufferSubData(gl.GL_TEXTURE_BUFFER, first * QUAD_BYTES, quads.nbytes, quads.ctypes.data)

    @contextmanager
    def reading(self) -> Iterator[NDArray[np.uint32]]:
        gl.glBindBuffer(gl.GL_TEXTURE_BUFFER, self._buffer)
        address = gl.glMapBuffer(gl.GL_TEXTURE_BUFFER, gl.GL_READ_ONLY)
        try:
            words = ctypes.cast(address, ctypes.POINTER(ctypes.c_uint32))
            yield np.ctypeslib.as_array(words, (self.capacity, QUAD_BYTES // ctypes.sizeof(ctypes.c_uint32)))
        finally:
            gl.glUnmapBuffer(gl.GL_TEXTURE_BUFFER)

    def grow(self, capacity: int) -> None:
        """Copy the page to a larger buffer, on the GPU, and free the old one."""
        self._buffer, self._spare = self._spare, self._buffer
        gl.glBindBuffer(gl.GL_COPY_WRITE_BUFFER, self._buffer)
        gl.glBufferData(gl.GL_COPY_WRITE_BUFFER, capacity * QUAD_BYTES, None, gl.GL_DYNAMIC_DRAW)
        if self.capacity:
            gl.glBindBuffer(gl.GL_COPY_READ_BUFFER, self._spare)
            size = self.capacity * QUAD_BYTES
            gl.glCopyBufferSubData(gl.GL_COPY_READ_BUFFER, gl.GL_COPY_WRITE_BUFFER, 0, 0, size)
            gl.glBufferData(gl.GL_COPY_READ_BUFFER, 0, None, gl.GL_DYNAMIC_DRAW)
        self.bind()
        gl.glTexBuffer(gl.GL_TEXTURE_BUFFER, gl.GL_RGBA32UI, self._buffer)
        self.capacity = capacity


class QuadPool:
    """Allocates a range of the array for each mesh, and doubles the array when no gap is large enough."""

    def __init__(self, resources: GlResources) -> None:
        self._resources = resources
        self._free = FreeList()
        self._page_quads = min(driver.current_driver().max_buffer_texels, MAX_PAGE_QUADS)
        self.pages: list[Page] = []
        self._capacity = 0
        self._grow(INITIAL_QUADS)

    def add(self, quads: NDArray[np.uint32]) -> range:
        """Upload some quads, and return the range of the array that they are in."""
        while (pool_range := self._free.allocate(len(quads))) is None:
            self._grow(self._capacity * 2)
        self.write(pool_range.start, quads)
        return pool_range

    def write(self, start: int, quads: NDArray[np.uint32]) -> None:
        written = 0
        while written < len(quads):
            page, first = divmod(start + written, self._page_quads)
            piece = quads[written : written + self._page_quads - first]
            self.pages[page].write(first, piece)
            written += len(piece)

    def remove(self, pool_range: range) -> None:
        self._free.release(pool_range)

    def reading(self) -> AbstractContextManager[NDArray[np.uint32]]:
        """Lend the first page's quads, [quad, word]. That is free only on a software renderer."""
        return self.pages[0].reading()

    def by_page(self, runs: Ints) -> Iterator[tuple[Page, Ints]]:
        """Split runs, [FIRST or COUNT, run], into lists that each lie in one page, keeping their order."""
        if len(self.pages) == 1:
            yield self.pages[0], runs
            return
        pages, pieces = split_at_pages(runs, self._page_quads)
        changes = np.flatnonzero(np.diff(pages)) + 1
        for start, stop in pairwise([0, *changes, len(pages)]):
            yield self.pages[pages[start]], pieces[:, start:stop]

    def _grow(self, capacity: int) -> None:
        for number, first in enumerate(range(0, capacity, self._page_quads)):
            if number == len(self.pages):
                self.pages.append(Page(self._resources))
            size = min(capacity - first, self._page_quads)
            if self.pages[number].capacity < size:
                self.pages[number].grow(size)
        self._free.release(range(self._capacity, capacity))
        self._capacity = capacity


def split_at_pages(runs: Ints, page_quads: int) -> tuple[Ints, Ints]:
    """Cut each run where it crosses a page's end. Gives each piece's page, and the pieces as runs in it."""
    starts = runs[FIRST]
    stops = starts + runs[COUNT]
    first_pages = starts // page_quads
    piece_counts = (stops - 1) // page_quads - first_pages + 1
    # From here on, each array has an entry for each piece.
    run_of = np.repeat(np.arange(len(starts)), piece_counts)
    index_in_run = np.arange(len(run_of)) - (np.cumsum(piece_counts) - piece_counts)[run_of]
    pages = first_pages[run_of] + index_in_run
    firsts = np.maximum(starts[run_of] - pages * page_quads, 0)
    ends = np.minimum(stops[run_of] - pages * page_quads, page_quads)
    return pages, np.array([firsts, ends - firsts], np.int32)
