"""Points and angles, in metres and degrees. Angles grow from +x towards +y."""

import math
from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]
_new = tuple.__new__


class Vec(NamedTuple):
    """A position or a velocity. Wherever one is taken, a plain `(x, y)` will do."""

    x: float
    y: float

    @staticmethod
    def polar(length: float, angle: float) -> "Vec":
        radians = math.radians(angle)
        return _new(Vec, (length * math.cos(radians), length * math.sin(radians)))

    def __add__(self, other: Point) -> "Vec":  # type: ignore[override]
        return _new(Vec, (self[0] + other[0], self[1] + other[1]))

    def __radd__(self, other: Point) -> "Vec":
        return self + other

    def __sub__(self, other: Point) -> "Vec":
        return _new(Vec, (self[0] - other[0], self[1] - other[1]))

    def __rsub__(self, other: Point) -> "Vec":
        return _new(Vec, (other[0] - self[0], other[1] - self[1]))

    def __mul__(self, factor: float) -> "Vec":  # type: ignore[override]
        return _new(Vec, (self[0] * factor, self[1] * factor))

    def __rmul__(self, factor: float) -> "Vec":  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> "Vec":
        return _new(Vec, (self[0] / divisor, self[1] / divisor))

    def __neg__(self) -> "Vec":
        return _new(Vec, (-self[0], -self[1]))

    @property
    def length(self) -> float:
        return math.hypot(*self)

    @property
    def angle(self) -> float:
        return math.degrees(math.atan2(self[1], self[0]))

    def distance(self, other: Point) -> float:
        return math.dist(self, other)

    def angle_to(self, other: Point) -> float:
        return math.degrees(math.atan2(other[1] - self[1], other[0] - self[0]))

    def towards(self, other: Point, distance: float) -> "Vec":
        """The point `distance` metres from here in the direction of `other`."""
        return self + Vec.polar(distance, self.angle_to(other))

    def rotated(self, angle: float) -> "Vec":
        return Vec.polar(self.length, self.angle + angle)


def wrap(angle: float) -> float:
    """The same direction in [-180, 180)."""
    return (angle + 180.0) % 360.0 - 180.0


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value
