"""Block updates and random ticks: the two events that the other block systems react to.

`system` schedules the updates, `random_ticks` picks the blocks that get a random tick, `missed_ticks`
lets them catch up after a time away, and `listeners` knows which kinds of block need any of these.
"""
