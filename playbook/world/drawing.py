"""Marks that plans leave on the pitch for whoever watches."""

from typing import NamedTuple

from playbook.geometry import Point


class Drawing(NamedTuple):
    kind: str  # "point", "line", "circle", "label" or "target"
    numbers: tuple[float, ...]  # x, y, then a line's other end or a circle's radius
    colour: str = ""
    text: str = ""


class DrawnOption(NamedTuple):
    kind: str  # such as "pass" or "shot"
    x: float
    y: float
    value: float
    success: float


class Canvas:
    """This cycle's drawings. It is false, and keeps nothing, unless the player is traced. Colours are CSS names."""

    def __init__(self, on: bool) -> None:
        self.on = on
        self.clear()

    def clear(self) -> None:
        self.drawings: list[Drawing] = []
        self.options: list[DrawnOption] = []

    def turn_round(self) -> None:
        def turned(drawing: Drawing) -> tuple[float, ...]:
            radius = 2 if drawing.kind == "circle" else None
            return tuple(number if index == radius else -number for index, number in enumerate(drawing.numbers))

        self.drawings = [drawing._replace(numbers=turned(drawing)) for drawing in self.drawings]
        self.options = [option._replace(x=-option.x, y=-option.y) for option in self.options]

    def __bool__(self) -> bool:
        return self.on

    def _add(self, kind: str, numbers: tuple[float, ...], colour: str = "", text: str = "") -> None:
        if self.on:
            self.drawings.append(Drawing(kind, tuple(map(float, numbers)), str(colour), str(text)))

    def point(self, at: Point, colour: str = "white") -> None:
        self._add("point", at, colour)

    def line(self, start: Point, end: Point, colour: str = "white") -> None:
        self._add("line", (*start, *end), colour)

    def circle(self, centre: Point, radius: float, colour: str = "white") -> None:
        self._add("circle", (*centre, radius), colour)

    def label(self, at: Point, text: str, colour: str = "white") -> None:
        self._add("label", at, colour, text)

    def target(self, at: Point) -> None:
        """Where the player wants to be."""
        self._add("target", at)

    def option(self, kind: str, to: Point, value: float, success: float) -> None:
        """A kick that was considered, from the ball to `to`."""
        if self.on:
            self.options.append(DrawnOption(kind, float(to[0]), float(to[1]), float(value), float(success)))
