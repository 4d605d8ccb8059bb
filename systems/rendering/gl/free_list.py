"""A free-list allocator, which hands out ranges of one long buffer as `malloc` hands out memory.

Allocation is first fit, and a range that is released is coalesced with the free ranges on either side.
"""

from bisect import bisect


class FreeList:
    """The unused ranges of a buffer, in order."""

    def __init__(self) -> None:
        self.gaps: list[range] = []

    def allocate(self, size: int) -> range | None:
        """Take a range from the first gap that is large enough. None if there is no such gap."""
        for index, gap in enumerate(self.gaps):
            if len(gap) >= size:
                if len(gap) == size:
                    del self.gaps[index]
                else:
                    self.gaps[index] = gap[size:]
                return gap[:size]
        return None

    def release(self, used: range) -> None:
        """Give a range back, joining it to the gaps on either side."""
        if not used:
            return
        first = last = bisect(self.gaps, used.start, key=lambda gap: gap.start)
        if first and self.gaps[first - 1].stop == used.start:
            first -= 1
            used = range(self.gaps[first].start, used.stop)
        if last < len(self.gaps) and self.gaps[last].start == used.stop:
            used = range(used.start, self.gaps[last].stop)
            last += 1
        self.gaps[first:last] = [used]
