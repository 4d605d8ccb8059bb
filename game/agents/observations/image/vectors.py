"""Arithmetic on points, directions and colours. A kernel cannot allocate arrays, so these are tuples."""

from typing import Any

from systems.core.kernel import inlined

Vector = tuple[float, float, float]


@inlined
def vector(numbers: Any) -> Vector:
    """The first three numbers of an array."""
    return numbers[0], numbers[1], numbers[2]


@inlined
def plus(a: Vector, b: Vector) -> Vector:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


@inlined
def minus(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@inlined
def times(a: Vector, b: Vector) -> Vector:
    return a[0] * b[0], a[1] * b[1], a[2] * b[2]


@inlined
def scaled(a: Vector, factor: float) -> Vector:
    return a[0] * factor, a[1] * factor, a[2] * factor


@inlined
def along(start: Vector, direction: Vector, distance: float) -> Vector:
    return plus(start, scaled(direction, distance))


@inlined
def mix(a: Vector, b: Vector, share: float) -> Vector:
    """`a` for a share of 0, and `b` for 1."""
    return along(a, minus(b, a), share)


@inlined
def combined(axes: tuple[Vector, Vector, Vector], amounts: Vector) -> Vector:
    """So much of each of three axes. This is a matrix, by its columns, times a vector."""
    return along(along(scaled(axes[0], amounts[0]), axes[1], amounts[1]), axes[2], amounts[2])


@inlined
def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inlined
def dots(axes: tuple[Vector, Vector, Vector], a: Vector) -> Vector:
    """How far a vector goes along each of three axes. This is a matrix, by its rows, times the vector."""
    return dot(axes[0], a), dot(axes[1], a), dot(axes[2], a)


@inlined
def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


# The built-in `min` and `max` take care over NaN. These do not, so each is one machine instruction.


@inlined
def least(a: float, b: float) -> float:
    return a if a < b else b


@inlined
def most(a: float, b: float) -> float:
    return a if a > b else b


@inlined
def smooth(share: float) -> float:
    """A share, limited to the range from 0 to 1 and eased at both ends, as by a shader's `smoothstep`."""
    share = least(most(share, 0.0), 1.0)
    return share * share * (3.0 - 2.0 * share)
