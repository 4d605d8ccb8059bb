"""Creatures: how they come and go, and their AI.

`spawning` creates them, and removes hostile ones again. `wandering` and `hunting` choose a route
for a creature's `Mind`, and `steering` turns that route into an `Intent`, as a keyboard would.
"""
