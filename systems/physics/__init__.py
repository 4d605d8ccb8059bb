"""The systems that move bodies. In each tick: movement, gravity, currents, crowding, collision, riding.

The first four change velocities, and collision turns velocities into positions. `void` deals with
whatever falls out of the world. The arithmetic is in systems/shared/physics.
"""
